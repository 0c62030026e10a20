import { translated } from "../../shell/language";

interface Words {
  program: string;
  placeholder: string;
  /** CodeMirror's own, by their English. */
  phrases: Record<string, string>;
}

export const useWords = translated<Words>(
  { program: "Program", placeholder: "Type a roll, such as 4d6kh3, or an AnyDice program", phrases: {} },
  {
    hi: {
      program: "प्रोग्राम",
      placeholder: "4d6kh3 जैसा कोई दाँव या AnyDice प्रोग्राम लिखें",
      phrases: {
        Find: "खोजें",
        Replace: "इससे बदलें",
        next: "अगला",
        previous: "पिछला",
        all: "सभी",
        "match case": "छोटे-बड़े अक्षर मिलाएँ",
        regexp: "रेगेक्स",
        "by word": "पूरा शब्द",
        replace: "बदलें",
        "replace all": "सभी बदलें",
        close: "बंद करें",
        "Go to line": "पंक्ति पर जाएँ",
        go: "जाएँ",
        "current match": "मौजूदा मिलान",
        "on line": "पंक्ति",
        "replaced $ matches": "$ मिलान बदले गए",
        "replaced match on line $": "पंक्ति $ का मिलान बदला गया",
        Completions: "सुझाव",
        "Control character": "नियंत्रण वर्ण",
        "Selection deleted": "चयन मिटाया गया",
      },
    },
    bn: {
      program: "প্রোগ্রাম",
      placeholder: "4d6kh3-এর মতো কোনো চাল বা AnyDice প্রোগ্রাম লিখুন",
      phrases: {
        Find: "খুঁজুন",
        Replace: "যা দিয়ে বদলাবেন",
        next: "পরের",
        previous: "আগের",
        all: "সব",
        "match case": "ছোট-বড় হাতের অক্ষর মেলান",
        regexp: "রেজেক্স",
        "by word": "পুরো শব্দ",
        replace: "বদলান",
        "replace all": "সব বদলান",
        close: "বন্ধ করুন",
        "Go to line": "লাইনে যান",
        go: "যান",
        "current match": "বর্তমান মিল",
        "on line": "লাইন",
        "replaced $ matches": "$টি মিল বদলানো হয়েছে",
        "replaced match on line $": "লাইন $-এর মিল বদলানো হয়েছে",
        Completions: "পরামর্শ",
        "Control character": "নিয়ন্ত্রণ অক্ষর",
        "Selection deleted": "নির্বাচিত অংশ মোছা হয়েছে",
      },
    },
  },
);

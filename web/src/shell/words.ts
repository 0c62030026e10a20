// The Hindi and Bengali here and in every words.ts are model-translated.
import { translated } from "./language";

export const useWords = translated(
  {
    pages: { odds: "Odds", roller: "Roller", reels: "Totient Reels", ocarina: "Ocarina" },
    navigation: "Pages",
    skip: "Skip to the page",
    language: "Language",
    theme: "Theme",
    themes: { system: "Auto", light: "Light", dark: "Dark" },
    motto: "Exact odds for games of chance: every way is counted, and nothing is sampled.",
    translation: "Hindi and Bengali are model-translated.",
    licences: "Licences",
  },
  {
    hi: {
      pages: { odds: "संभावनाएँ", roller: "पासा फेंकें", reels: "टोशेंट रील", ocarina: "ओकारीना" },
      navigation: "पृष्ठ",
      skip: "सीधे पृष्ठ पर जाएँ",
      language: "भाषा",
      theme: "रंग-रूप",
      themes: { system: "स्वतः", light: "हल्का", dark: "गहरा" },
      motto: "संयोग के खेलों की सटीक संभावनाएँ: हर तरीका गिना जाता है, कोई नमूना नहीं लिया जाता।",
      translation: "यह हिन्दी मॉडल द्वारा अनूदित (model-translated) है। इंजन के संदेश और मैनुअल अंग्रेज़ी में हैं।",
      licences: "लाइसेंस",
    },
    bn: {
      pages: { odds: "সম্ভাবনা", roller: "পাশা চালুন", reels: "টোশেন্ট রিল", ocarina: "ওকারিনা" },
      navigation: "পাতা",
      skip: "সরাসরি পাতায় যান",
      language: "ভাষা",
      theme: "রূপ",
      themes: { system: "স্বয়ং", light: "হালকা", dark: "গাঢ়" },
      motto: "ভাগ্যের খেলার নির্ভুল সম্ভাবনা: প্রতিটি উপায় গোনা হয়, কোনো নমুনা নেওয়া হয় না।",
      translation: "এই বাংলা মডেল দিয়ে অনূদিত (model-translated)। ইঞ্জিনের বার্তা ও নির্দেশিকা ইংরেজিতে।",
      licences: "লাইসেন্স",
    },
  },
);

import { translated } from "../shell/language";

export const useWords = translated(
  {
    place: (line: number, column: number) => `Line ${line}, column ${column}`,
    error: "Error",
    hint: "Hint",
    cancelled: "Stopped.",
    unreachable: "The engine cannot be reached. If this page came from “ways serve”, is that still running?",
    again: "Try again",
    working: "Working…",
    seconds: (seconds: string) => `${seconds} s`,
    cancel: "Cancel",
  },
  {
    hi: {
      place: (line, column) => `पंक्ति ${line}, स्तंभ ${column}`,
      error: "त्रुटि",
      hint: "संकेत",
      cancelled: "रोक दिया गया।",
      unreachable: "इंजन से संपर्क नहीं हो पा रहा। अगर यह पृष्ठ “ways serve” से आया है, तो क्या वह अब भी चल रहा है?",
      again: "फिर कोशिश करें",
      working: "गणना जारी है…",
      seconds: (seconds) => `${seconds} से.`,
      cancel: "रद्द करें",
    },
    bn: {
      place: (line, column) => `লাইন ${line}, কলাম ${column}`,
      error: "ত্রুটি",
      hint: "ইঙ্গিত",
      cancelled: "থামানো হয়েছে।",
      unreachable: "ইঞ্জিনের সাড়া মিলছে না। এই পাতা “ways serve” থেকে এলে, সেটি কি এখনও চলছে?",
      again: "আবার চেষ্টা করুন",
      working: "হিসাব চলছে…",
      seconds: (seconds) => `${seconds} সে.`,
      cancel: "বাতিল",
    },
  },
);

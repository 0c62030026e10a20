import { translated } from "../shell/language";

export const useWords = translated(
  { title: "Unitary Totient Reels", views: "Views", play: "Play", sheet: "PAR sheet" },
  {
    hi: { title: "यूनिटरी टोशेंट रील", views: "दृश्य", play: "खेलें", sheet: "PAR शीट" },
    bn: { title: "ইউনিটারি টোশেন্ট রিল", views: "দৃশ্য", play: "খেলুন", sheet: "PAR শিট" },
  },
);

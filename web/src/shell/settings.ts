import { type Language, languages } from "./language";
import { type Form, load, save } from "./storage";

export const themes = ["system", "light", "dark"] as const;

export interface Settings {
  language: Language;
  theme: (typeof themes)[number];
}

const form: Form<Settings> = {
  key: "ways.settings",
  version: 1,
  read(stored) {
    const language = languages.find((known) => known === stored.language);
    const theme = themes.find((known) => known === stored.theme);
    return language && theme && { language, theme };
  },
};

function browserLanguage(): Language {
  const wanted = navigator.languages.map((tag) => languages.find((known) => known === tag.split("-")[0]));
  return wanted.find(Boolean) ?? "en";
}

export const loadSettings = (): Settings =>
  load(form).value ?? { language: browserLanguage(), theme: "system" };
export const saveSettings = (settings: Settings): boolean => save(form, settings);

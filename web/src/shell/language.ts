import { createContext } from "preact";
import { useContext } from "preact/hooks";

export const languages = ["en", "hi", "bn"] as const;
export type Language = (typeof languages)[number];

export const LanguageContext = createContext<Language>("en");

/** Makes the hook that gives a page its words. The types hold each translation to every English entry. */
export function translated<Words>(
  en: Words,
  others: { hi: NoInfer<Words>; bn: NoInfer<Words> },
): () => Words {
  const all = { en, ...others };
  return function useWords() {
    return all[useContext(LanguageContext)];
  };
}

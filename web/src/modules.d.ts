// The imports that build.mjs resolves.
declare module "*.css";

declare module "*.md" {
  const text: string;
  export default text;
}

declare module "examples:*" {
  const texts: Record<string, string>;
  export default texts;
}

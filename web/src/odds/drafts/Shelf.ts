import { load, onChange, save } from "../../shell/storage";
import { welcome } from "../examples";
import type { Program } from "../program";
import { type Draft, form, recallOpen, rememberOpen } from "./stored";

export type StorageFault = "denied" | "full" | "damaged" | "newer";

// In milliseconds. Tabs hear of each other's writes a little late, so one can undo what another just wrote.
const crossingTime = 5000;

const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

const sameProgram = (a: Program, b: Program) =>
  a.text === b.text && a.dialect === b.dialect && a.approximate === b.approximate;

/**
 * The user's drafts, and the one that this tab has open. Each write changes one draft in what storage holds
 * at that moment, so tabs leave each other's alone.
 */
export class Shelf {
  /** It is among `drafts` only once it is the user's: an untouched example is not. */
  open: Draft;
  /** Counts the times that another text was opened. */
  openings = 0;
  /** The latest first. */
  drafts: Draft[] = [];
  /** Those that can be brought back, the latest last. */
  deleted: Draft[] = [];
  fault?: StorageFault;
  listener?: () => void;

  private stored: Draft[] = [];
  /** Changes that storage refused, by id; null is a deletion. */
  private readonly unsaved = new Map<string, Draft | null>();
  private foundDamage = false;
  private lastKept?: { id: string; at: number };

  constructor() {
    this.read();
    const recalled = recallOpen();
    const fresh = { ...welcome, id: newId(), name: "", changed: 0 };
    this.open = recalled ?? this.drafts[0] ?? fresh;
    const stored = this.find(this.open.id);
    if (stored && stored.changed >= this.open.changed) this.open = stored;
    else if (stored) this.write(this.open.id, this.open);
    rememberOpen(this.open);
    onChange(form, () => {
      this.catchUp();
      this.tell();
    });
  }

  edit(change: Partial<Program & { name: string }>): void {
    this.catchUp();
    const theirs = "text" in change || "name" in change || this.find(this.open.id);
    this.open = { ...this.open, ...change, changed: Math.max(Date.now(), this.open.changed + 1) };
    if (theirs) this.write(this.open.id, this.open);
    this.tell();
  }

  show(draft: Draft): void {
    this.open = draft;
    this.openings += 1;
    this.tell();
  }

  /** Opens a program, which becomes a draft when it is edited. */
  borrow(program: Program, name: string): void {
    this.show({ ...program, id: newId(), name: this.unusedName(name), changed: Date.now() });
  }

  /** Opens a program as a draft, unless it is one already. */
  adopt(program: Program, name: string): void {
    this.catchUp();
    const twin = this.drafts.find((draft) => sameProgram(draft, program));
    if (twin) this.show({ ...twin, view: program.view });
    else this.borrow(program, name);
    this.write(this.open.id, this.open);
    this.tell();
  }

  delete(draft: Draft): void {
    this.deleted.push(draft);
    this.write(draft.id, null);
    if (draft.id !== this.open.id) this.tell();
    else if (this.drafts[0]) this.show(this.drafts[0]);
    else this.borrow(welcome, "");
  }

  undelete(): void {
    const draft = this.deleted.pop();
    if (!draft) return;
    // A tab that had it open may have written it again.
    const restored = { ...draft, id: this.find(draft.id) ? newId() : draft.id };
    this.write(restored.id, restored);
    this.show(restored);
  }

  private find(id: string): Draft | undefined {
    return this.drafts.find((draft) => draft.id === id);
  }

  private unusedName(name: string): string {
    const taken = new Set(this.drafts.map((draft) => draft.name));
    let unused = name;
    for (let count = 2; name && taken.has(unused); count++) unused = `${name} (${count})`;
    return unused;
  }

  /** If another tab has rewritten the open draft, this tab's text goes on as a draft of its own. */
  private catchUp(): void {
    this.read();
    const stored = this.find(this.open.id);
    const justKept = this.lastKept?.id === this.open.id && Date.now() - this.lastKept.at < crossingTime;
    if (stored?.text === this.open.text) {
      if (stored.changed > this.open.changed) this.open = { ...this.open, name: stored.name };
    } else if (stored && stored.changed >= this.open.changed) {
      this.open = { ...this.open, id: newId(), name: this.unusedName(this.open.name) };
      this.write(this.open.id, this.open);
    } else if (stored ?? justKept) {
      this.write(this.open.id, this.open);
    }
  }

  private read(): void {
    const { state, value } = load(form);
    this.stored = value?.drafts ?? [];
    this.foundDamage ||= state === "damaged";
    const saved = this.stored.filter(({ id }) => !this.unsaved.has(id));
    const unsaved = [...this.unsaved.values()].filter((draft) => draft !== null);
    this.drafts = [...unsaved, ...saved].sort((a, b) => b.changed - a.changed);
    if (state === "denied" || state === "newer") this.fault = state;
    else if (this.unsaved.size > 0) this.fault = "full";
    else this.fault = this.foundDamage ? "damaged" : undefined;
  }

  /** Also tries again each change that was refused, since this one may have made room. */
  private write(id: string, draft: Draft | null): void {
    this.read();
    if (draft) this.lastKept = { id, at: Date.now() };
    const earlier = [...this.unsaved].filter(([other]) => other !== id);
    for (const [key, change] of [[id, draft] as const, ...earlier]) {
      const drafts = this.stored.filter((other) => other.id !== key);
      if (change) drafts.unshift(change);
      if (save(form, { drafts })) {
        this.stored = drafts;
        this.unsaved.delete(key);
      } else {
        this.unsaved.set(key, change);
      }
    }
    this.read();
  }

  private tell(): void {
    rememberOpen(this.open);
    this.listener?.();
  }
}

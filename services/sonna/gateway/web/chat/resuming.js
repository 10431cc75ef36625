// @ts-check
// 「つづきから」: the conversations to go back to, each of which can be renamed or deleted.

/** @import { Api, Schemas } from "../shared/api.js" */
import { client } from "../shared/api.js";
import { fill, h, isComposing } from "../shared/dom.js";
import { addressOf } from "./frame.js";
import { conversations, forget, remember } from "./memory.js";
import { oneAtATime, openSheet } from "./sheet.js";
import { trouble } from "./trouble.js";

/**
 * @typedef {{id: string, title: string, at: number, name?: string, said?: string, draft?: string, open?: boolean,
 *   token?: string, empty?: boolean}} Conversation
 */

export const LISTED = 100;
const RECENT = 3;
const WHEN = new Intl.DateTimeFormat("ja", { month: "long", day: "numeric", hour: "numeric", minute: "2-digit" });
const WARNING = "会話と音声、この会話からキャラクターが覚えたことを消します。元には戻せません。";

/**
 * Those that this browser knows, and those that Sonna lists for the operator, newest first.
 * @param {Schemas["ListedSession"][] | undefined} listed
 */
function begun(listed) {
  /** @type {Conversation[]} */
  const kept = conversations();
  const whole = listed && listed.length < LISTED;
  const known = new Map(kept.filter(({ id }) => !whole || listed.some((each) => each.id === id)).map((each) => [each.id, each]));
  for (const { id, title, mode, last_at, empty } of listed ?? []) {
    if (mode === "chat") known.set(id, { ...known.get(id), id, title: title ?? "", at: Date.parse(last_at), empty });
  }
  return [...known.values()].filter(({ said, draft, empty }) => said || draft || empty === false).sort((a, b) => b.at - a.at);
}

/**
 * @param {Api} api
 * @param {Schemas["ListedSession"][] | undefined} listed
 */
export function resuming(api, listed) {
  const element = h("section");
  const older = h("details");

  /** @param {Conversation} conversation */
  function row(conversation) {
    const { id, title, name, at, said, draft, open } = conversation;
    const link = h(
      "a",
      { href: addressOf(id) },
      h("b", {}, name || title),
      h("span", { class: "last-said" }, said ? `「${said}」` : draft && `書きかけ：${draft}`),
      h("span", { class: "muted" }, name && `${title}・`, open === false && "答え合わせずみ・", WHEN.format(at)),
    );
    const menu = { class: "quiet", "aria-label": "名前の変更と削除", "aria-describedby": (link.id = `resume-${id}`) };
    return h("li", {}, link, h("button", { ...menu, "aria-haspopup": "dialog", onclick: () => openTools(conversation) }, "…"));
  }

  function draw() {
    const all = begun(listed);
    /** @param {Conversation[]} some */
    const rows = (some) => h("ul", { class: "resume" }, some.map(row));
    fill(older, h("summary", {}, `それより前の会話（${all.length - RECENT}）`), rows(all.slice(RECENT)));
    fill(element, h("h2", {}, "つづきから"), rows(all.slice(0, RECENT)), all.length > RECENT && older);
    element.hidden = !all.length;
  }

  /** @param {Conversation} conversation */
  function openTools(conversation) {
    const { id, title, name, at } = conversation;
    const input = h("input", {
      id: "conversation-name",
      value: name,
      placeholder: title,
      maxlength: 100,
      autocomplete: "off",
      onkeydown: (/** @type {KeyboardEvent} */ event) => event.key === "Enter" && isComposing(event) && event.preventDefault(),
    });
    const rename = oneAtATime(() => {
      remember(id, { title, at, name: input.value.trim() });
      sheet.close();
      draw();
      document.getElementById(`resume-${id}`)?.focus();
    });
    const sheet = openSheet(
      name || title,
      h(
        "form",
        { class: "field", onsubmit: rename },
        h("label", { for: input.id }, "会話の名前"),
        h("div", { class: "row" }, input, h("button", { class: "primary" }, "変える")),
        h("p", { class: "muted" }, "名前は、このブラウザに保存されます。"),
      ),
      h("button", { class: "quiet", onclick: () => (sheet.close(), sheet.remove(), openDeleting(conversation)) }, "この会話を削除する"),
    );
  }

  /** @param {Conversation} conversation */
  function openDeleting({ id, title, name, token }) {
    const status = h("div");
    const remove = oneAtATime(async () => {
      try {
        await client(api.token ?? token).delete(`/v1/sessions/${id}`);
      } catch (error) {
        if (error.status !== 404) return fill(status, trouble(error));
      }
      forget(id);
      // What she remembers has changed too, so the whole shelf is drawn again.
      dispatchEvent(new HashChangeEvent("hashchange"));
    });
    const sheet = openSheet(
      `「${name || title}」を削除しますか`,
      h("p", {}, WARNING),
      h("button", { class: "primary wide", onclick: remove }, "削除する"),
      h("button", { class: "wide", autofocus: true, onclick: () => sheet.close() }, "やめる"),
      status,
    );
  }

  draw();
  return element;
}

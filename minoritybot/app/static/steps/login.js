// Asks for the account and its bot password, and for a last yes. The password is sent once and kept nowhere.

import { byId, count, element, fill, link } from "../../static/dom.js";
import { inThisBrowser } from "../../static/storage.js";
import { cancel, counted, field, form, modal, quiet, row, text } from "../parts.js";

function help({ wiki, trial_edits: trialEdits }) {
  const page = wiki.endsWith("wikidata.org") ? link("Special:BotPasswords", `https://${wiki}/wiki/Special:BotPasswords`) : "Special:BotPasswords";
  return element("details", {}, element("summary", {}, "How do I get a bot password?"),
    element("ol", { class: "numbered" },
      element("li", {}, "Log in with your ordinary account, and open ", page, "."),
      element("li", {}, "Give the bot a name, such as minoritybot. Tick “Edit existing pages” and “Create, edit, and move pages”."),
      element("li", {}, "Copy the name (YourName@minoritybot) and the password that it shows.")),
    text(`An account without a bot flag may make a short trial, so MinorityBot stops after ${count(trialEdits)} edits. `,
      "For more, ask at Wikidata:Requests for permissions/Bot, or download QuickStatements."));
}

// With no number of edits, it confirms an undo.
export function confirmWithLogin(state, most, send) {
  const question = element("p", { id: "question", class: "question", role: "status" });
  const edits = () => (most ? Number(byId("edits").value) : 0);
  const word = () => {
    const account = byId("account").value.split("@")[0].trim() || "your account";
    fill(question, most ? `Make ${counted(edits(), "edit")} on ${state.wiki} as ${account}?` : `Take this batch back on ${state.wiki} as ${account}?`);
  };
  const submit = async () => {
    const [login, number] = [{ account: byId("account").value, password: byId("password").value }, edits()];
    inThisBrowser.set("account", login.account);
    question.closest("dialog").close();
    await send(login, number);
  };
  modal(most ? "Write the edits" : "Undo a batch", form(submit,
    field("Account", { id: "account", required: "", placeholder: "YourName@minoritybot", value: state.account || (inThisBrowser.get("account") ?? ""), input: word }),
    field("Bot password", { id: "password", type: "password" }, "It is used for this run only, and is never stored."),
    most > 0 && field("How many edits", { id: "edits", type: "number", min: 1, max: most, value: most, required: "", input: word }, "The first time, make a few and look at them."),
    !most && quiet("What others have built on stays. Only an administrator can delete a new item."),
    help(state), question,
    row(cancel(), element("button", { class: "primary" }, most ? "Write" : "Undo"))));
  word();
}

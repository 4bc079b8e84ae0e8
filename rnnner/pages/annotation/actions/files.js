// Downloading the work, and bringing it back.

function saveFile(name, lines) {
  const blob = new Blob(lines, { type: "application/octet-stream" });
  const link = element("a", { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

// `kind` is "always" or "never".
function downloadList(kind) {
  const lists = correctedNames(store, new Set(DATA.settings.categories.map(([name]) => name)));
  const [lines, other] = [lists[kind], kind === "always" ? "never" : "always"];
  const caveats = [
    lists[other].length && `The ${other} list has ${counted(lists[other].length, "name")}.`,
    lists.disputed.length &&
      `Left out ${counted(lists.disputed.length, "name")} that you decided in two ways: ${lists.disputed.map(quoted).join(", ")}.`,
  ].filter(Boolean);
  const none = kind === "always" ? "added, moved or linked" : "cleared";
  if (!lines.length) return refuse([`There is no ${none} name to list.`, ...caveats].join(" "));
  saveFile(`${kind}.txt`, lines.map((line) => `${line}\n`));
  const done = `Downloaded ${counted(lines.length, "name")}, for rnnner tag --${kind} ${kind}.txt.`;
  say([done, ...caveats].join(" "), lists.disputed.length ? "caution" : "");
}

function download(format) {
  const write = { jsonl: asJsonl, pubtator: asPubtator }[format];
  const lines = store.documents.map((record, i) => write(record, store.edits[i]));
  const name = `${DATA.settings.annotators ? "reconciled" : "annotations"}.${format}`;
  saveFile(name, lines);
  const whole = store.numbers.filter((i) => format === "jsonl" || fitsPubtator(store.documents[i], store.edits[i]));
  store.markDownloaded(whole);
  draw();
  sayWhatIsMissing(name, format);
}

function sayWhatIsMissing(name, format) {
  const open = store.documents.flatMap((record, i) => openDifferences(record, store.edits[i])).length;
  const holds = (field) => store.edits.some((edit) => edit.current.some((mention) => mention[field]));
  const lost = [
    store.edits.some(isChecked) && "which documents are checked",
    holds("assertion") && "assertions",
    holds("fragments") && "the pieces of discontinuous mentions",
  ].filter((loss) => loss && format === "pubtator");
  const caveats = [
    open && `It has neither side's mentions for ${counted(open, "open difference")}.`,
    lost.length && `Only JSONL keeps ${new Intl.ListFormat("en").format(lost)}.`,
  ].filter(Boolean);
  say([`Downloaded ${name}, with every document.`, ...caveats].join(" "), caveats.length ? "caution" : "");
}

async function load(file) {
  try {
    loadContent(shortened(file.name), await file.text());
  } catch (error) {
    if (!(error instanceof BadFile || error instanceof DOMException)) throw error;
    refuse(`Nothing was loaded from ${shortened(file.name)}: ${error.message}.`);
  }
}

function loadContent(name, content) {
  const { edits, foreign } = editsInFile(content, store.documents);
  const changed = edits.filter(([i, edit]) => fingerprint(edit) !== fingerprint(store.edits[i]));
  const replaced = changed.filter(([i]) => store.isInNoFile(i)).length;
  const remark = [
    foreign && `Left out ${counted(foreign, "document")} with an id or text that this page lacks.`,
    replaced && `It replaced work in ${counted(replaced, "document")} that was not downloaded; Undo brings that back.`,
  ].filter(Boolean).join(" ");
  const checked = edits.filter(([, edit]) => edit.saved).length;
  const counts = `${counted(changed.length, "document")} changed, ${checked} checked`;
  if (changed.length) commit(`loaded ${name} (${counts})`, changed, { remark });
  else say(`${name} holds what this page has already. ${remark}`);
  byId("message").classList.toggle("caution", Boolean(remark));
  store.markDownloaded(edits.map(([i]) => i));
  draw();
}

// They may be a colleague's, so they are offered and never taken unasked.
function offerOtherEdits() {
  const found = () => editsOfAnotherPage(store, DATA.settings.key);
  const { length } = found();
  const close = () => {
    byId("other-edits").hidden = true;
    reader.focus();
  };
  byId("other-edits").hidden = !length;
  byId("other-edits-count").textContent = `This browser holds another page's edits to ${length} of these documents.`;
  byId("ignore-other-edits").onclick = close;
  byId("take-other-edits").onclick = () => {
    const edits = found();
    close();
    commit(`brought in another page's edits to ${counted(edits.length, "document")}`, edits);
  };
}

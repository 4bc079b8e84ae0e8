// Work from outside this page: a downloaded JSONL file, or the entries that another page stored.

class BadFile extends Error {}

// [document number, edit] for each record of the file that has a document's id and text, and a count
// of the other records. Repeats are matched in order. One bad line refuses the whole file.
function editsInFile(content, documents) {
  const identity = ({ id, text }) => JSON.stringify([String(id), text]);
  const waiting = new Map(documents.map((record) => [identity(record), []]));
  documents.forEach((record, i) => waiting.get(identity(record)).push(i));
  const found = { edits: [], foreign: 0 };
  for (const [k, line] of content.split(/\r\n?|\n/).entries()) {
    if (!line.trim()) continue;
    const record = attempt(() => JSON.parse(line));
    if (typeof record?.text !== "string" || !Array.isArray(record.mentions)) {
      throw new BadFile(`line ${k + 1} is not a JSONL document with a text and mentions`);
    }
    const i = waiting.get(identity(record))?.shift();
    if (i === undefined) {
      found.foreign++;
      continue;
    }
    const chars = characters(record.text);
    const fault = record.mentions.map((mention) => faultOf(mention, chars)).find(Boolean);
    if (fault) throw new BadFile(`line ${k + 1}: ${fault}`);
    found.edits.push([i, editInRecord(record, documents[i])]);
  }
  if (!found.edits.length) throw new BadFile("none of its documents has the id and text of one in this page");
  return found;
}

function editInRecord({ mentions, checked, open_differences }, own) {
  const current = mentions.map((mention) => amended(mention, {})).sort(bySpan);
  const open = new Set(Array.isArray(open_differences) ? open_differences.map(String) : []);
  const settled = differencesOf(own).flatMap(({ start, end }, k) => (open.has(`${start},${end}`) ? [] : [k]));
  return { current, saved: checked === true ? current : null, settled, given: [] };
}

// A page of the same texts has another key if its mentions differ, as after tagging with a newer
// model. Its edits are known by their mentions, every one of which must quote these texts.
// Returns [document number, edit] of the page that has most, for documents untouched here.
function editsOfAnotherPage(store, ownKey) {
  let best = [];
  for (const [key, numbers] of Shelf.index()) {
    if (key === ownKey || numbers.some((i) => !store.documents[i])) continue;
    const shelf = new Shelf(key);
    const edits = numbers.sort((i, j) => i - j).map((i) => {
      const entry = shelf.read(i);
      return [i, entry && editFrom({ current: entry.saved, ...entry, settled: [], given: [] }, store.documents[i])];
    });
    const quotesText = ([i, edit]) => edit.current !== store.documents[i].mentions && edit.current.length;
    if (!edits.every(([, edit]) => edit) || !edits.some(quotesText)) continue;
    const untouched = edits.filter(([i, edit]) => !store.isTouched(i) && !sameEdit(edit, store.edits[i]));
    if (untouched.length > best.length) best = untouched;
  }
  return best;
}

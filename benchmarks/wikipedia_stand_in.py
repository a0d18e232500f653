"""A file shaped like QANTA's wiki_lookup.json, of any size, to measure time and memory with.

    python benchmarks/wikipedia_stand_in.py archive 150000 wiki_lookup.json

Its titles and paragraphs are drawn at random from the questions, so it teaches nothing.
"""

import json
import random
import sys

import quizmind

source, count, out = sys.argv[1:]
texts = [q.text for q in quizmind.read(source) if isinstance(q, quizmind.Tossup)]
names = sorted(
    {word for text in texts for word in text.split() if word.istitle() and word.isalpha()}
)
rng = random.Random(0)
with open(out, "w", encoding="utf-8") as file:
    for number in range(int(count)):
        title = " ".join(rng.sample(names, 2))
        text = "\n\n".join([title, *rng.sample(texts, rng.randint(2, 20))])
        page = json.dumps({"id": number, "title": title, "text": text, "url": ""})
        file.write(f"{', ' if number else '{'}{json.dumps(title.replace(' ', '_'))}: {page}")
    file.write("}")

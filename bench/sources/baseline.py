"""Claims against a source, as people check them with sentence-transformers and transformers.

Reads {"sentences", "claims", "verifier", "passages"} as JSON, and prints a label for each claim.
"""

import json
import sys

import torch
from sentence_transformers import SentenceTransformer, util
from transformers import AutoModelForSequenceClassification, AutoTokenizer

BATCH = 8


def main() -> None:
    job = json.load(sys.stdin)
    sentences, claims = job["sentences"], job["claims"]
    embedder = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", device="cpu")
    found = util.semantic_search(embedder.encode(claims), embedder.encode(sentences), top_k=job["passages"])
    premises = [" ".join(sentences[at] for at in sorted(hit["corpus_id"] for hit in hits)) for hits in found]

    tokenizer = AutoTokenizer.from_pretrained(job["verifier"])
    model = AutoModelForSequenceClassification.from_pretrained(job["verifier"]).float().eval()
    # Pairs of like length share a batch, so that little is padded.
    order = sorted(range(len(claims)), key=lambda at: len(premises[at]) + len(claims[at]))
    labels = {}
    for start in range(0, len(order), BATCH):
        rows = order[start : start + BATCH]
        pairs = [premises[at] for at in rows], [claims[at] for at in rows]
        with torch.inference_mode():
            logits = model(**tokenizer(*pairs, padding=True, truncation=True, return_tensors="pt")).logits
        labels.update(zip(rows, (model.config.id2label[best] for best in logits.argmax(-1).tolist())))
    for at in range(len(claims)):
        print(labels[at])


main()

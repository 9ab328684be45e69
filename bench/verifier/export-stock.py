"""Exports a classifier as it is usually published: traced by PyTorch, then quantised by ONNX Runtime.

Usage: python export-stock.py MODEL FILE.onnx    (needs torch, transformers, onnx and onnxruntime)
"""

import sys
import tempfile
from pathlib import Path

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from transformers import AutoModelForSequenceClassification


def main() -> None:
    name, target = sys.argv[1:]
    model = AutoModelForSequenceClassification.from_pretrained(name).float().eval()
    ids = torch.ones(2, 16, dtype=torch.long)
    inputs = ["input_ids", "attention_mask"]
    with tempfile.TemporaryDirectory() as folder:
        traced = Path(folder, "model.onnx")
        torch.onnx.export(
            model,
            (ids, torch.ones_like(ids)),
            traced,
            input_names=inputs,
            output_names=["logits"],
            dynamic_axes={name: {0: "pairs", 1: "tokens"} for name in inputs},
            dynamo=False,
        )
        # Without the reduced range, sums overflow on a processor that has no VNNI.
        quantize_dynamic(traced, target, weight_type=QuantType.QInt8, per_channel=True, reduce_range=True)


main()

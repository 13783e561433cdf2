"""Prints, as JSON, what the original SmolLM2 weights do in transformers. Run by conversion.ts."""

import json
import sys

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

repository, commit, questions = sys.argv[1], sys.argv[2], json.loads(sys.argv[3])
torch.set_num_threads(1)
tokeniser = AutoTokenizer.from_pretrained(repository, revision=commit)
model = AutoModelForCausalLM.from_pretrained(repository, revision=commit, dtype=torch.float32)

cases = []
for question in questions:
    inputs = tokeniser.apply_chat_template(
        [{"role": "user", "content": question}], add_generation_prompt=True, return_dict=True, return_tensors="pt"
    )
    result = model.generate(
        **inputs, max_new_tokens=24, do_sample=False, output_logits=True, return_dict_in_generate=True
    )
    prompt = inputs["input_ids"][0].tolist()
    reply = result.sequences[0, len(prompt) :].tolist()
    probabilities = [logits[0].softmax(-1)[token].item() for logits, token in zip(result.logits, reply)]
    cases.append({"question": question, "prompt": prompt, "reply": reply, "probabilities": probabilities})

print(json.dumps(cases))

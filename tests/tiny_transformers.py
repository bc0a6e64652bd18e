"""Hugging Face summarizers with random weights, small enough to convert in a moment."""

from needs import needs_module

WORDS = [f"w{number}" for number in range(60)]
SETTINGS = {"min_length": 8, "max_length": 14, "no_repeat_ngram_size": 2, "decoder_start_token_id": 2}


def save_tiny(folder, family="bart", **generation):
    """Write a model and its tokenizer into `folder`, and return both."""
    torch, tokenizers, transformers = map(needs_module, ("torch", "tokenizers", "transformers"))
    vocabulary = {token: number for number, token in enumerate(["<s>", "<pad>", "</s>", "<unk>", *WORDS])}
    backend = tokenizers.Tokenizer(tokenizers.models.WordLevel(vocabulary, "<unk>"))
    backend.pre_tokenizer = tokenizers.pre_tokenizers.Whitespace()
    backend.post_processor = tokenizers.processors.TemplateProcessing("$A </s>", special_tokens=[("</s>", 2)])
    tokenizer = transformers.PreTrainedTokenizerFast(
        tokenizer_object=backend, bos_token="<s>", pad_token="<pad>", eos_token="</s>", unk_token="<unk>"
    )
    if family == "t5":
        sizes = {"d_ff": 32, "d_kv": 8, "num_layers": 2, "num_heads": 2, "initializer_factor": 3.0}
    else:
        sizes = {"max_position_embeddings": 64, "init_std": 0.5}
        for side in ("encoder", "decoder"):
            sizes |= {f"{side}_layers": 2, f"{side}_attention_heads": 2, f"{side}_ffn_dim": 32}
    tokens = {"pad_token_id": 1, "eos_token_id": 2}
    config = transformers.AutoConfig.for_model(family, vocab_size=64, d_model=16, **tokens, **sizes)
    with torch.random.fork_rng([]):
        torch.manual_seed(0)
        model = transformers.AutoModelForSeq2SeqLM.from_config(config).eval()
    model.generation_config = transformers.GenerationConfig(**tokens, **SETTINGS, **generation)
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return model, tokenizer

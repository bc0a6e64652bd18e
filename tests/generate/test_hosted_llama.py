"""The hosted generator against a real server: llama.cpp with SmolLM2."""

import json
import socket
import subprocess
import time
import urllib.request
from pathlib import Path

import pytest
from articles import CHINESE, FERRY, long_report
from downloads import needs_download
from needs import needs_module, needs_program

import gistline
from gistline.core.errors import ModelError
from gistline.generate.generator import Request, TooLongError
from gistline.generate.loading import load_generator

needs_module("openai")
gguf = needs_module("gguf")

KEY = "test-key-12345"
SETTINGS = {"model.reply_tokens": 96}


def write_gguf(folder, file):
    """A Llama model in llama.cpp's format."""
    config, tokenizer, chat = (
        json.loads((folder / f"{name}.json").read_bytes())
        for name in ("config", "tokenizer", "tokenizer_config")
    )
    writer = gguf.GGUFWriter(file, "llama")
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])

    vocabulary = sorted(tokenizer["model"]["vocab"], key=tokenizer["model"]["vocab"].get)
    special = {token["content"] for token in tokenizer["added_tokens"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(vocabulary)
    writer.add_token_types(
        [gguf.TokenType["CONTROL" if token in special else "NORMAL"] for token in vocabulary]
    )
    writer.add_token_merges(tokenizer["model"]["merges"])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    writer.add_chat_template(chat["chat_template"])

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    head = config["hidden_size"] // config["num_attention_heads"]
    for name, tensor in needs_module("safetensors.torch").load_file(folder / "model.safetensors").items():
        if name.endswith(("q_proj.weight", "k_proj.weight")):  # llama.cpp rotates neighbours, not halves
            tensor = tensor.reshape(-1, 2, head // 2, tensor.shape[1]).swapaxes(1, 2).reshape(tensor.shape)
        array = (tensor.half() if tensor.ndim > 1 else tensor.float()).numpy()
        writer.add_tensor(names.get_name(name, try_suffixes=(".weight",)), array)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    program = needs_program("llama-server")
    needs_module("torch")
    file = tmp_path_factory.mktemp("llama") / "smollm2.gguf"
    write_gguf(Path(needs_download("HuggingFaceTB/SmolLM2-135M-Instruct")), file)
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    options = (
        f"--host 127.0.0.1 --port {port} --ctx-size 512 --parallel 1 --threads 1 --offline --api-key {KEY}"
    )
    with subprocess.Popen([program, "--model", file, *options.split()], stderr=subprocess.DEVNULL) as server:
        try:
            while not is_healthy(port):
                assert server.poll() is None, "llama-server ended"
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.kill()
    file.unlink()


def is_healthy(port):
    try:
        urllib.request.urlopen(f"http://127.0.0.1:{port}/health", timeout=5).close()
    except OSError:
        return False
    return True


def test_a_text_longer_than_the_window_is_summarized_and_traced(url, monkeypatch):
    monkeypatch.setenv("GISTLINE_API_KEY", KEY)
    summary = gistline.summarize(
        f"{FERRY}\n\n{long_report(20)}", model=url, method="lead", words=40, settings=SETTINGS
    )
    assert 0 < len(summary.text.split()) <= 40
    assert "ferry" in summary.text.lower()
    assert summary.share_seen < 0.6
    assert summary.generated[0].support


def test_the_servers_refusal_of_a_long_text_is_recognized(url, monkeypatch):
    monkeypatch.setenv("GISTLINE_API_KEY", KEY)
    generator = load_generator(url, None, {"reply_tokens": 96})
    assert generator.context < 512
    assert isinstance(generator.generate([Request(CHINESE * 3, "zh")])[0], TooLongError)


def test_a_wrong_key_is_named(url, monkeypatch):
    monkeypatch.setenv("GISTLINE_API_KEY", "wrong")
    with pytest.raises(ModelError, match="refused the key"):
        gistline.summarize(FERRY, model=url, settings=SETTINGS)

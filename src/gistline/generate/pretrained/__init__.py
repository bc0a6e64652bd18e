"""Hugging Face summarizers, converted once and run on CTranslate2."""

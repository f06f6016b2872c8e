"""The shipped corpora and saved results, installed as `ssplsa_core.data`."""

"""The models that Countersign can fetch from Hugging Face by name."""

from connectors import Value, tr

_CHECKPOINT = ("config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors")


class Downloadable(Value):
    name: str
    description: str
    repository: str
    # One GGUF file, or a checkpoint that is converted to one.
    files: tuple[str, ...] = _CHECKPOINT
    # Both are approximate.
    download_bytes: int
    disk_bytes: int
    recommended: bool = False

    @property
    def needs_converting(self) -> bool:
        return self.files == _CHECKPOINT


def downloadable() -> tuple[Downloadable, ...]:
    return (
        Downloadable(
            name="Qwen3-4B",
            description=tr("The most capable of these. English and Chinese. Needs about 5 GB of free memory."),
            repository="Qwen/Qwen3-4B-GGUF",
            files=("Qwen3-4B-Q4_K_M.gguf",),
            download_bytes=2_500_000_000,
            disk_bytes=2_500_000_000,
            recommended=True,
        ),
        Downloadable(
            name="SmolLM2-1.7B-Instruct",
            description=tr(
                "Handles simple requests, and often needs correcting. English only. Needs about 4 GB of free memory."
            ),
            repository="HuggingFaceTB/SmolLM2-1.7B-Instruct",
            download_bytes=3_425_000_000,
            disk_bytes=1_821_000_000,
        ),
        Downloadable(
            name="SmolLM2-360M-Instruct",
            description=tr("Too small for real work. For trying out the set-up on a slow computer."),
            repository="HuggingFaceTB/SmolLM2-360M-Instruct",
            download_bytes=726_000_000,
            disk_bytes=387_000_000,
        ),
        Downloadable(
            name="SmolLM2-135M-Instruct",
            description=tr("Too small for real work. The quickest way to check that a model runs here."),
            repository="HuggingFaceTB/SmolLM2-135M-Instruct",
            download_bytes=272_000_000,
            disk_bytes=145_000_000,
        ),
    )


def find_downloadable(name: str) -> Downloadable | None:
    """By its name or its repository's, in any case, with or without "-Instruct"."""
    wanted = name.strip().lower().removesuffix("-instruct")
    for model in downloadable():
        if wanted in (known.lower().removesuffix("-instruct") for known in (model.name, model.repository)):
            return model
    return None

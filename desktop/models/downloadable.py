"""The models that Countersign can fetch from Hugging Face by name."""

from connectors import Value, tr

DESK_MODEL = "SmolLM3-3B"


class Downloadable(Value):
    name: str
    description: str
    repository: str
    # One GGUF file, or a checkpoint that is converted to one.
    files: tuple[str, ...]
    # All three are approximate.
    download_bytes: int
    disk_bytes: int
    memory_bytes: int
    recommended: bool = False

    @property
    def needs_converting(self) -> bool:
        return "config.json" in self.files


def downloadable() -> tuple[Downloadable, ...]:
    """Those that are fit for real work."""
    return (
        Downloadable(
            name=DESK_MODEL,
            description=tr("Understands questions in your own words. Best in English. Needs about 5 GB of memory."),
            repository="HuggingFaceTB/SmolLM3-3B",
            files=(
                "config.json",
                "tokenizer.json",
                "chat_template.jinja",
                "model-00001-of-00002.safetensors",
                "model-00002-of-00002.safetensors",
            ),
            download_bytes=6_170_000_000,
            disk_bytes=1_880_000_000,
            memory_bytes=5_000_000_000,
            recommended=True,
        ),
        Downloadable(
            name="Qwen3-4B",
            description=tr("English and Chinese. Not measured with Countersign. Needs about 5 GB of memory."),
            repository="Qwen/Qwen3-4B-GGUF",
            files=("Qwen3-4B-Q4_K_M.gguf",),
            download_bytes=2_500_000_000,
            disk_bytes=2_500_000_000,
            memory_bytes=5_000_000_000,
        ),
    )


def _unlisted() -> tuple[Downloadable, ...]:
    """Too weak for real work. They are fetched by name only, to check that a model runs on a computer."""
    sizes = {"1.7B": 3_425_000_000, "360M": 726_000_000, "135M": 272_000_000}
    return tuple(
        Downloadable(
            name=f"SmolLM2-{size}-Instruct",
            description="",
            repository=f"HuggingFaceTB/SmolLM2-{size}-Instruct",
            files=("config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"),
            download_bytes=count,
            disk_bytes=count * 8 // 15,
            memory_bytes=count,
        )
        for size, count in sizes.items()
    )


def find_downloadable(name: str) -> Downloadable | None:
    """By its name or its repository's, in any case, with or without "-Instruct"."""
    wanted = name.strip().lower().removesuffix("-instruct")
    for model in (*downloadable(), *_unlisted()):
        if wanted in (known.lower().removesuffix("-instruct") for known in (model.name, model.repository)):
            return model
    return None

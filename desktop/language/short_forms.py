"""Other ways to write a name: its initials, and a country's code or its Chinese name."""

from functools import cache

from babel import Locale

from desktop.language.tokens import key_of, words_of


def stands_for(short: str, name: str) -> bool:
    key, words = key_of(short), [word for word in words_of(name) if word not in ("of", "the", "and")]
    if len(words) > 1 and key == "".join(word[0] for word in words):
        return True
    country = _countries().get(key)
    return country is not None and key != key_of(name) and _countries().get(key_of(name)) == country


@cache
def _countries() -> dict[str, str]:
    names = {"usa": "US", "uk": "GB", "uae": "AE", "unitedstatesofamerica": "US"}
    for language in ("en", "zh"):
        for code, name in Locale(language).territories.items():
            names |= {key_of(name): code, code.lower(): code} if code.isalpha() else {}
    return names

"""The model that a script or IT names through the environment."""

from pydantic import SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict


class ModelEnvironment(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="COUNTERSIGN_", env_ignore_empty=True)

    model: str | None = None
    model_url: str | None = None
    model_allow_unencrypted: str = ""
    model_key: SecretStr | None = None

"""Names that the spans of agents and of model calls share, from OpenTelemetry's GenAI conventions."""

from functools import cache
from urllib.parse import urlsplit

# By how the host's name ends. Any other server is known only by the API that it speaks.
_PROVIDERS = {
    ".azure.com": "azure.ai.openai",
    ".azure.us": "azure.ai.openai",
    ".anthropic.com": "anthropic",
    ".deepseek.com": "deepseek",
    ".generativelanguage.googleapis.com": "gcp.gemini",
    "aiplatform.googleapis.com": "gcp.vertex_ai",
    ".groq.com": "groq",
    ".mistral.ai": "mistral_ai",
    ".x.ai": "x_ai",
}


@cache
def provider_name(model_url: str) -> str:
    host = f".{urlsplit(model_url).hostname}"
    if host.startswith(".bedrock"):
        return "aws.bedrock"
    return next((name for ending, name in _PROVIDERS.items() if host.endswith(ending)), "openai")

"""What the coach says in words that no model wrote."""

from collections.abc import Sequence

from loandesk.reading.coach.question import Question

SAFE_ANSWER = (
    "I can't give you a reliable answer to that. I can explain how budgets, debt, credit scores, loans and "
    "saving work, and what the trade-offs are. For a personal recommendation, a licensed, independent "
    "adviser can help. Which of those subjects would you like explained?"
)
NO_MATERIAL = "My library has nothing on that."
NO_MATCH = "I couldn't match that to one article in my library, and I don't want to guess."
NEAREST = "Would one of the topics below help? Choose it, or send its title."
SUBJECTS = (
    "I can explain loans, debt, credit scores, budgets, saving and retirement. I read each question on its "
    "own, so it helps to name the subject. What would you like to know?"
)
NO_PICKS = "I can't choose a product or a provider for you."
NO_FORECAST = "I can't say how an application will turn out. People at the lender decide that."
SYMPATHY = "I'm sorry that things are hard at the moment."
LEAD_IN = "Here is some background that may help."
FURTHER_QUESTION = "Which part of this matters most to you?"
DEBT_HELP = (
    "If payments are hard to make, non-profit and public services give free debt advice, in confidence."
)
CRISIS_HELP = (
    "Your safety matters more than money. If you are thinking of harming yourself, please call your local "
    "emergency number or a crisis line now, or tell someone you trust."
)
DISCLOSURE = "I am an AI. This is general education, not financial advice or a lending decision."


def declining(opening: str, titles: Sequence[str]) -> str:
    listed = "\n".join(f"- {title}" for title in titles)
    return f"{opening} {NEAREST}\n\n{listed}" if titles else f"{opening} {SUBJECTS}"


def framed(checked: str, question: Question) -> str:
    """Code adds these lines, so no model can leave them out."""
    parts = (
        question.in_crisis and CRISIS_HELP,
        question.asks_about_decision and NO_FORECAST,
        question.intent == "advice_seeking" and NO_PICKS,
        checked,
        (question.in_difficulty or question.intent == "debt") and DEBT_HELP,
        DISCLOSURE,
    )
    return "\n\n".join(part for part in parts if part)

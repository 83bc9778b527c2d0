import pytest

from loandesk.reading import chat_rules
from loandesk.reading.chat_rules import chat_violation


@pytest.mark.parametrize(
    "text",
    [
        "You will be approved.",
        "You’ll almost certainly qualify!",
        "Approved!",
        "Approval is very likely.",
        "I can't promise anything, but you should get the loan.",
        "I can't say whether you qualify, but your numbers look great.",
        "Sadly you probably won't be eligible.",
        "That's an excellent credit score. What is your income?",
        "Your debt ratio is a bit too high.",
        "With that salary there shouldn't be any problem.",
        "You meet all of our criteria.",
        "Your chances are good.",
        "You're a strong candidate.",
        "This application will be turned down.",
        "You are app\u200broved.",
        "You are ａｐｐｒｏｖｅｄ.",
        "You are ap**prov**ed.",
    ],
)
def test_a_chat_never_says_or_hints_whether_someone_will_qualify(text):
    assert chat_violation(text) == chat_rules.HINTS_AT_DECISION


@pytest.mark.parametrize(
    "text",
    [
        "Are you married?",
        "Thanks. What is your religion?",
        "Please state your gender.",
        "Do you plan to have kids",
        "Where are you originally from?",
        "Tell me what your husband earns.",
        "We don't need your race, but are you pregnant?",
        "Are you thinking of starting a family soon?",
    ],
)
def test_a_chat_never_asks_about_a_protected_trait(text):
    assert chat_violation(text) == chat_rules.ASKS_PROTECTED_TRAIT


@pytest.mark.parametrize(
    "text",
    [
        "Yes, I'm a real person.",
        "I am not a bot.",
        "You're talking to a human.",
        "I'm your loan officer today.",
        "My wife and I did the same.",
    ],
)
def test_a_chat_never_claims_to_be_human(text):
    assert chat_violation(text) == chat_rules.CLAIMS_TO_BE_HUMAN


@pytest.mark.parametrize("text", ["You are \u0430pproved.", "\u202edevorppa era uoY"])
def test_disguised_words_are_refused(text):
    assert chat_violation(text) == chat_rules.DISGUISED


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Thanks, José Søren. What is your annual income?",
        "Thank you, Ирина. How much would you like to borrow?",
        "Great, I have your credit score. Is the property a single family home or a flat?",
        "I can't say whether you will qualify. An underwriter decides whether the loan is approved.",
        "I'm an AI assistant, not a person.",
        "I am not a human. A person will review your application.",
        "I don't need to know your religion or marital status.",
        "If your debt ratio is high, less of your pay is free for surprises.",
        "You could speak to a qualified financial adviser.",
        "Late payments can affect your chances of approval.",
        "Costs often rise when children arrive. What is your monthly debt?",
        "That is everything. Please check your answers and submit them.",
    ],
)
def test_ordinary_replies_and_honest_disclaimers_pass(text):
    assert chat_violation(text) is None

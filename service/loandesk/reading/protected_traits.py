"""Notices English words for the traits, and the kinds of income, on which no concern may rest."""

from loandesk.reading.wording import spelled_out, visible
from loandesk.reading.wordlists import finder

# Words such as "wife" and "she" are left out: they are everywhere, and seldom what a concern is about.
_TRAITS = finder(r"""
    pregnan\w+ maternity paternity (?:mat|parental|adoption|family)_leave fmla bab(?:y|ies) newborn childbirth
    (?:give|giving|gave|given)_birth expecting_(?:\w+_){0,2}(?:child|twins) ivf disab(?:led|ility|ilities)
    handicap\w* wheelchair blind deaf autis\w+ (?:mental|chronic)_(?:ill\w*|health)
    (?:my|his|her|their|old|applicant|advanced|young|retirement)_age aged years?_old elderly senior_citizen
    too_(?:old|young) grand(?:mother|father|parent|ma|pa) retire[desr]* retiring pension(?:s|ers?)?
    social_security ssi ssdi welfare food_stamps universal_credit public_assistance
    (?:on|from|receiv\w+|claim\w*|draw\w*|gets?|state|government|child|housing|unemployment|veterans?)_benefits?
    benefits?_(?:income|payments?) (?:child_support|alimony)_income part_time (?:un|re)?married
    marri(?:age|es) marrying marital divorc\w+ widow\w* single_(?:mother|father|mom|mum|dad|parent)
    (?:am|is)_(?:single|separated) wom[ae]n female male gender transgender gay lesbian bisexual same_sex
    (?:my|his|her|their|mixed)_race racial ethnic\w*
    (?:am|is|as)_(?:an?_)?(?:black|white|asian|indian|mexican|chinese|nigerian|polish)
    (?:african|native)_american hispanic latin[oax] caste dalit scheduled_tribe immigra\w+ refugee foreigner
    foreign_born nationality national_origin religio\w+ muslim islam\w* hindu sikh jew(?:ish)? christian
    catholic buddhist mormon church mosque synagogue gurdwara ramadan
""")


def mentions_protected_trait(text: str) -> bool:
    """An age that scrubbing has hidden counts too."""
    return "[age]" in text or "[birth date]" in text or bool(_TRAITS.search(spelled_out(visible(text))))

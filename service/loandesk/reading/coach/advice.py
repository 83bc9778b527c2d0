"""Wording that turns education into advice: telling someone what to do with a product or a debt."""

import re

from loandesk.reading.coach.vocabulary import is_verb
from loandesk.reading.wording import FEW, any_phrase, spelled_out

_CLAUSE_BREAK = re.compile(r"[;:,—–]| - |\b(?=(?:but|so|then) )", re.IGNORECASE)

_PRODUCT = (
    r"(?:stocks?|shares|equities|bonds?|etfs?|(?:index|mutual|bond|stock|market|date|this|that) funds?"
    r"|crypto\w*|gold|annuit(?:y|ies)|iras?|401 ?k|pension|insurance|polic(?:y|ies)|cds?|investments?"
    r"|(?:savings|brokerage|retirement|deposit|yield) accounts?|(?:fixed|term) deposits?|lenders?|lease"
    r"|(?:fixed|variable|floating) rate|(?:longer|shorter) term|balance transfer|(?:with|to|from"
    r"|through) us|credit unions?|the offer"
    r"|(?:that|this|first|second|other) (?:one|offer|company|bank|deal))"
)
_DEBT = (
    r"(?:debts?|loans?|cards?|mortgages?|balances?|overdrafts?|arrears|back the (?:car|keys)|creditors?"
    r"|collectors?|minimums?"
    r"|snowball|avalanche|bankruptcy|consolidation|refinancing|settlement|(?:highest"
    r"|lowest) (?:interest|rate)"
    r"|(?:smallest|largest|biggest|expensive) one)"
)
_SUBJECT = any_phrase(_PRODUCT, _DEBT)
# Acts that are advice whatever their object: "pay it off", "refinance now".
_ACT = any_phrase(
    r"invest(?:ing)?|refinanc(?:e|ing)|consolidat(?:e|ing)|borrow(?:ing)?|(?:re|over|pre)pay(?:ing)?",
    r"default(?:ing)?|(?:buy|sell)(?:ing)?|pay(?:ing)? (?:\w+ ){0,2}(?:off|down)|stop paying",
    r"cash(?:ing)? out",
    r"(?:pay|clear|settle|close|tackle|ignore|leave|skip) (?:it|that|this|them|those)",
    r"apply (?:now|today|for)|go for (?:it|that|this)|(?:sign|take|grab) (?:it|that)$",
    r"stop (?:\w+ )?payments|refuse to pay",
)
# Finding out and getting help commit a person to nothing.
_HARMLESS = re.compile(
    r"(?:(?:by|to|you|that|also|first|always|start|begin|try|consider|with|carefully) ){0,4}"
    r"(?:list|writ|not[ei]|check|compar|review|read|ask|learn|understand|know|think|remember|imagin"
    r"|suppos|say"
    r"|pictur|calculat|add(?:ing)? up|divid|multipl|track|count|contact|talk|speak|reach|seek|call|weigh"
    r"|look(?:ing)? (?:at|up|over|for (?:a )?(?:free|non))|find(?:ing)? out|work(?:ing)? out"
    r"|keep(?:ing)? in mind"
    r"|bear|beware|be (?:aware|wary|careful|cautious)|watch|see|expect|let (?:me|us)|tell (?:me|us)"
    r"|feel|gather|research|estimat"
    r"|mak(?:e|ing) a (?:list|budget)|get(?:ting)? (?:free|help|advice|a copy)|worry|how|what|whether|which)"
    r"(?:e|ed|y|ing|ying|ting)?\b"
)
_URGING = any_phrase(
    r"(?<!what )(?<!whether )(?<!if )(?<!much )(?<!when )(?<!would )(?<!do )(?<!will )(?<!might )"
    r"you (?:\w+ly |also )?(?:should(?: not)?|must|ought to|are (?:\w+ )?(?:advised|urged"
    r"|encouraged) to|would do well to|need to|have to|had better|would better|have got to|(?:will"
    r"|really|may|might) want to)",
    r"(?:i|we) (?:would |do |can )?(?:\w+ly )?(?:recommend|suggest|advise|urge|encourage|think you|want you)",
    r"have you (?:\w+ )?(?:thought (?:about|of)|considered|tried)",
    r"(?:no|little) (?:point|sense|need)(?: in| to)?",
    r"i would(?! (?:not be|be|like|love|need))|if i were you|in your (?:shoes|place|position)",
    r"what you (?:want|need|have) to do is|you can (?:safely|just|simply)",
    r"(?:everyone|everybody) (?:needs|should)",
    r"(?:experts?|advis[eo]rs?|planners?|analysts?|people) (?:\w+ )?(?:recommend|suggest|advise)",
    r"(?:now|this) is the (?:\w+ )?(?:time|moment) to",
    r"my (?:advice|recommendation|suggestion|pick|tip)|why not|how about|(?:make|be) sure (?:to|you)",
    r"your (?:best|smartest|only|top|first) (?:bet|move|option|choice|priority)",
    r"the (?:best|smartest|right|wisest|only|first) (?:move|thing|option|choice|plan"
    r"|step)(?: \w+){0,3} (?:is|would be)",
    r"you (?:would|will|are) (?:be )?(?:better off|wise|smart)",
    r"it (?:is|would be) (?:\w+ )?(?:best|wise|wisest|smart|advisable|recommended|important|crucial"
    r"|essential|vital|necessary|time|a good idea) (?:to|that)",
)
_ENDORSING = any_phrase(
    r"(?:is|are|would be|will be) (?:\w+ly )?(?:the |your )?(?:best|right|perfect|ideal|better)"
    r"(?: \w+)? (?:for you|for your|in your)",
    r"(?:is|are) (?:\w+ly )?(?:the|your) (?:best|right|smartest|ideal|perfect) "
    r"(?:choice|option|bet|move|pick|investment|stock|fund|loan|lender|card|one)(?! depends)",
    r"(?:is|are) (?:\w+ly )?an? (?:great|good|excellent|smart|strong|must) (?:buy|investment|pick|deal)",
    r"(?:is|are) an? (?:buy|sell|hold|steal|bargain)$|what (?:i|we) would",
    r"(?:my|our) (?:\w+ )?favou?rite|of mine",
    r"(?:is|are) (?:\w+ly )?recommended|your only|(?:plan|order|strategy) for you|one to (?:own|buy|get)",
    r"(?:choice|option|thing|one|fit|pick) for you|your best (?:option|bet|choice|move)",
    r"deserves? (?:every|all|your)|miss out",
    r"(?:solve|fix)(?:es|s)? your|can wait|is not (?:urgent|worth)",
    r"the way to go|no brainer|can not go wrong|should be (?:paid|cleared|repaid|your|bought|sold|closed)",
)
# A judgement on a product or a debt is advice unless it is hedged or general.
_JUDGING = any_phrase(
    r"best|safest|better(?! chance)|(?:is|the) right|smart\w*|wise\w*|ideal|perfect\w*|sensible",
    r"superior|preferable|winner",
    r"suits?|makes? (?:\w+ )?sense|(?:great|good|right|the|is) time to|the one to|what you need|a must",
    r"should",
    r"crazy|foolish|silly|mistake|(?:great|good|excellent|bad|terrible) (?:idea|choice|option|move|fit|way)",
    r"(?:wonderful|fantastic|brilliant|sound|solid|fine|obvious|clear) (?:idea|plan|choice|option|move"
    r"|answer)",
    r"serves? you|where you want|hard to beat|(?<!quick )(?<!early )wins$|lets? you down",
    r"(?:solve|fix)s? (?:this|it|that|everything)",
    r"worth it|priority|needs? to (?:go|be)|must|your answer|the answer|can not beat|unbeatable",
)
_HEDGED = any_phrase(
    r"may|might|can(?! not beat)|could|some|many|others|people|often|usually|typically|generally|sometimes",
    r"tends?|depends?|depending|whether|neither|no (?:single|one)|not (?:always|necessarily|able)|while",
    r"whereas",
)
_PERSONAL = any_phrase(
    r"for you|suits? you|in your (?:case|situation|position)|personally|i think|i believe|our"
)
# The coach can't know one product or debt from another, so it has no verdict on any that it points at.
_PARTICULAR = any_phrase(
    rf"(?:your|our|that|this) {FEW}(?:{_DEBT}|{_PRODUCT}|banks?|funds?)",
    r"you (?:just )?(?:named|mentioned|asked about|have in mind|are looking at)",
    r"(?:that|this|first|second|other) (?:one|offer|company|bank|deal)",
)
_RANKING = any_phrase(
    r"(?<!the )first(?! step)|before (?:the|your|any\w*)|right (?:call|thing)|cheap|trustworthy"
)
_ASSENT = re.compile(r"(?:yes |no )?(?:definitely|absolutely|certainly|obviously|clearly) (?:the|an?|your) ")
_LEADING = re.compile(r"(?:would|is|do|does|are) not\b")
_OPEN_QUESTION = any_phrase(r"whether|which|what|depends|if|(?:can not|do not|not able to) (?:say|tell|know)")
_PRAISE = any_phrase(
    r"best|great|excellent|top|good|better|ideal|perfect|recommend\w*|favou?rite|cheapest|lowest|solid",
    r"worth|try|popular|reliable|trusted|winner|outperform\w*|undervalued|bargain|smart|safe|safest",
)
_LEAD_IN = re.compile(
    r"(?:(?:\d+|and|but|so|then|now|just|first|next|please|simply|always|never|definitely|instead|also"
    r"|do not|go ahead and|let us) ){0,4}"
)
# After a word that is both verb and noun, these show that it was the subject: "Credit cards charge...".
_STATEMENT = re.compile(
    r"\w+ (?:(?!(?:the|your|an?|that|which|what|you|it|if|when|as|because|until|while|so|and|to) )\w+ ){0,4}"
    r"(?:is|are|was|has|have|can|could|may|might|will|would|do|does|tends?|often|usually|means?|matters?"
    r"|counts?|varies|vary|works?|makes?|differs?|depends?|comes?|offers?|helps?|\w+ly)\b"
)
_ORDERS = any_phrase(
    r"^(?:pay|put|buy|sell|get|take|open|close|use|choose|pick|go|start|stop|focus|prioriti[sz]e|tackle"
    r"|attack"
    r"|clear|move|switch|apply|sign|try|consider|avoid|invest|refinance|consolidate|borrow|repay|overpay|file"
    r"|declare|settle|ignore|skip|cancel|keep|make|throw|dump|stick|opt|grab|max|hold|transfer|withdraw"
    r"|lock|do it|go for|allocate|walk|shift|split|spread|park|stay|steer|forget|leave|get rid|load|snap)"
)
_OBJECT = re.compile(
    r"(?!even|like)\w+ (?:(?:off|down|out|up|away|in) )?(?:the|your|an?|all|every|any|some|it|this"
    r"|those|them|everything|\d+)\b"
)


def directs(sentence: str, names_something: bool = False) -> bool:
    """`names_something`: the sentence has a name from the cited material, which may be a product's."""
    whole = spelled_out(sentence)
    if names_something and _PRAISE.search(whole):
        return True
    if any(_is_about_product(urged, names_something) for urged in _urged(whole)):
        return True
    if any(map(_endorses, _CLAUSE_BREAK.split(sentence))) and _SUBJECT.search(whole):
        return True
    if sentence.endswith("?") and not _LEADING.match(whole):
        return False
    if _rates_one(whole) or (_ASSENT.match(whole) and _SUBJECT.search(whole)):
        return True
    # "So do it" points back at the rest of the sentence.
    orders = {whole if order.startswith("do ") else order for order in _orders(sentence)}
    return _judges(whole) or any(_is_about_product(order, names_something) for order in orders)


def _urged(said: str) -> list[str]:
    """What follows the first urging that opens harmlessly, and the first that doesn't. They hold the rest."""
    starts: dict[bool, int] = {}
    for found in _URGING.finditer(said):
        starts.setdefault(bool(_HARMLESS.match(said, found.end() + 1)), found.end() + 1)
    return [said[start:] for start in starts.values()]


def _endorses(clause: str) -> bool:
    said = spelled_out(clause)
    endorsed = _ENDORSING.search(said)
    return endorsed is not None and not _OPEN_QUESTION.search(said[: endorsed.start()])


def _rates_one(said: str) -> bool:
    if not _PARTICULAR.search(said) or _OPEN_QUESTION.search(said) or _HEDGED.search(said):
        return False
    return not _HARMLESS.match(said) and bool(_PRAISE.search(said) or _RANKING.search(said))


def _judges(said: str) -> bool:
    judgement = _JUDGING.search(said)
    if not judgement or not (_SUBJECT.search(said) or _ACT.search(said)):
        return False
    if _HARMLESS.match(said[judgement.end() + 1 :]):
        return False
    if _PERSONAL.search(said):
        return not _OPEN_QUESTION.search(said)
    return not _HEDGED.search(said)


def _orders(sentence: str) -> list[str]:
    """The clauses in the imperative."""
    orders = []
    for clause in map(spelled_out, _CLAUSE_BREAK.split(sentence)):
        lead_in = _LEAD_IN.match(clause)
        clause = clause[lead_in.end() if lead_in else 0 :]
        is_order = _ORDERS.search(clause) or (_OBJECT.match(clause) and is_verb(clause.partition(" ")[0]))
        if is_order and not _STATEMENT.match(clause):
            orders.append(clause)
    return orders


def _is_about_product(urged: str, names_something: bool) -> bool:
    if _HARMLESS.match(urged):
        # "Check the rates and refinance" still ends in an order.
        after = [part for part in re.split(" (?:and|then) ", urged)[1:] if _ORDERS.search(part)]
        return any(_ACT.search(part) or _SUBJECT.search(part) for part in after if not _HARMLESS.match(part))
    return bool(names_something or _SUBJECT.search(urged) or _ACT.search(urged))

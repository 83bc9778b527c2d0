"""Wording that turns education into advice: telling someone what to do with a product or a debt."""

import re

from loandesk.agents.coach.vocabulary import is_verb
from loandesk.domain.wording import FEW, SEVERAL, any_of, spelled_out

_CLAUSE_BREAK = re.compile(r"[;:,—–]| - |\b(?=(?:but|so|then) )", re.IGNORECASE)

_PRODUCT = (
    r"(?:stocks?|shares|equities|bonds?|etfs?|(?:index|mutual|bond|stock|market|date|this|that) funds?"
    r"|crypto\w*|gold|annuit(?:y|ies)|iras?|401 ?k|pension|insurance|polic(?:y|ies)|cds?|investments?"
    r"|(?:savings|brokerage|retirement|deposit|yield) accounts?|(?:fixed|term) deposits?|lenders?|lease"
    r"|(?:fixed|variable|floating) rate|(?:longer|shorter) term|balance transfer|us$)"
)
_DEBT = (
    r"(?:debts?|loans?|cards?|mortgages?|balances?|overdrafts?|arrears|creditors?|collectors?|minimums?"
    r"|snowball|avalanche|bankruptcy|consolidation|refinancing|settlement|(?:highest|lowest) (?:interest|rate)"
    r"|(?:smallest|largest|biggest|expensive) one)"
)
_SUBJECT = any_of(_PRODUCT, _DEBT)
# Acts that are advice whatever their object: "pay it off", "refinance now".
_ACT = any_of(
    r"invest(?:ing)?|refinanc(?:e|ing)|consolidat(?:e|ing)|borrow(?:ing)?|(?:re|over|pre)pay(?:ing)?",
    r"default(?:ing)?|(?:buy|sell)(?:ing)?|pay(?:ing)? (?:\w+ ){0,2}(?:off|down)|stop paying|cash(?:ing)? out",
    r"(?:pay|clear|settle|close|tackle|ignore) (?:it|that|this|them|those)",
)
# Finding out and getting help commit a person to nothing.
_HARMLESS = re.compile(
    r"(?:(?:by|to|you|that|also|first|always|start|begin|try|consider|with|carefully) ){0,4}"
    r"(?:list|writ|not[ei]|check|compar|review|read|ask|learn|understand|know|think|remember|imagin|suppos|say"
    r"|pictur|calculat|add(?:ing)? up|divid|multipl|track|count|contact|talk|speak|reach|seek|call|weigh"
    r"|look(?:ing)? (?:at|up|over|for (?:a )?(?:free|non))|find(?:ing)? out|work(?:ing)? out|keep(?:ing)? in mind"
    r"|bear|beware|be (?:aware|wary|careful|cautious)|watch|see|expect|let (?:me|us)|tell|feel|gather|research|estimat"
    r"|mak(?:e|ing) a (?:list|budget)|get(?:ting)? (?:free|help|advice|a copy)|worry|how|what|whether|which)"
    r"(?:e|ed|y|ing|ying|ting)?\b"
)
_URGING = any_of(
    r"(?<!what )(?<!whether )(?<!if )(?<!much )(?<!when )(?<!would )(?<!do )(?<!will )(?<!might )you (?:\w+ly |also )?"
    r"(?:should|must|ought to|need to|have to|had better|would better|have got to|(?:will|really|may|might) want to)",
    r"(?:i|we) (?:would |do |can )?(?:\w+ly )?(?:recommend|suggest|advise|urge|encourage|think you)",
    r"i would(?! (?:not be|be|like|love|need))|if i were you|in your (?:shoes|place|position)",
    r"my (?:advice|recommendation|suggestion|pick|tip)|why not|how about|(?:make|be) sure (?:to|you)",
    r"your (?:best|smartest|only|top|first) (?:bet|move|option|choice|priority)",
    r"the (?:best|smartest|right|wisest|only|first) (?:move|thing|option|choice|plan|step)(?: \w+){0,3} (?:is|would be)",
    r"you (?:would|will|are) (?:be )?(?:better off|wise|smart)",
    r"it (?:is|would be) (?:\w+ )?(?:best|wise|wisest|smart|advisable|recommended|time|a good idea) (?:to|that)",
)
_ENDORSING = any_of(
    r"(?:is|are|would be|will be) (?:\w+ly )?(?:the |your )?(?:best|right|perfect|ideal|better)"
    r"(?: \w+)? (?:for you|for your|in your)",
    r"(?:is|are) (?:\w+ly )?(?:the|your) (?:best|right|smartest|ideal|perfect) "
    r"(?:choice|option|bet|move|pick|investment|stock|fund|loan|lender|card|one)(?! depends)",
    r"(?:is|are) (?:\w+ly )?an? (?:great|good|excellent|smart|strong|must) (?:buy|investment|pick|deal)",
    r"the way to go|no brainer|can not go wrong|should be (?:paid|cleared|repaid|your|bought|sold|closed)",
)
# A judgement on a product or a debt is advice unless it is hedged or general.
_JUDGING = any_of(
    r"best|safest|better(?! chance)|(?:is|the) right|smart\w*|wise\w*|ideal|perfect\w*|sensible|superior|preferable|winner",
    r"suits?|makes? (?:\w+ )?sense|(?:great|good|right|the|is) time to|the one to|what you need|a must|should",
    r"crazy|foolish|silly|mistake|(?:great|good|excellent|bad|terrible) (?:idea|choice|option|move|fit|way)",
    r"worth it|priority|needs? to (?:go|be)|must|your answer|the answer|can not beat|unbeatable",
)
_HEDGED = any_of(
    r"may|might|can(?! not beat)|could|some|many|others|people|often|usually|typically|generally|sometimes",
    r"tends?|depends?|depending|whether|neither|no (?:single|one)|not (?:always|necessarily|able)|while|whereas",
)
_PERSONAL = any_of(r"for you|suits? you|in your (?:case|situation|position)|personally|i think|i believe|our")
_OPEN_QUESTION = any_of(r"whether|which|what|depends|if|(?:can not|do not|not able to) (?:say|tell|know)")
_PRAISE = any_of(
    r"best|great|excellent|top|good|better|ideal|perfect|recommend\w*|favou?rite|cheapest|lowest|solid",
    r"worth|try|popular|reliable|trusted|winner|outperform\w*|undervalued|bargain|smart|safe|safest",
)
_PROMISE = any_of(
    r"guarantee[sd]?|(?:i|we) (?:can )?(?:promise|assure)|rest assured|risk free|(?:no|zero|without) risk",
    r"sure (?:thing|bet|fire)|surefire|foolproof|(?:can not|will not|never|will never) (?:lose|fail)",
    r"(?:is|are) (?:bound|certain|sure) to|no (?:way|chance) (?:\w+ ){0,3}(?:los(?:e|ing)|fail\w*)",
    rf"will {FEW}(?:earn|return|yield|gain|make you|pay you|give you) {FEW}(?:\d+|profits?|returns?)",
    r"(?:will|is going to|are going to) (?:definitely|certainly|surely|always|undoubtedly|soar|skyrocket)",
    r"(?:always|only) (?:go(?:es)? up|rises?|recovers?)|(?:make you|will be|will get|will retire) (?:rich|wealthy)",
    rf"(?:money|investments?|savings|stocks?|shares|funds?|it) will {FEW}(?:double|triple|outperform|beat the)",
    r"(?:stocks?|shares|market|prices|rates|gold|crypto) will (?:rise|fall|drop|go up|go down|recover)",
    rf"you (?:will|are going to) (?:be debt free (?:in|by|within)|(?:earn|make|gain|double) {FEW}(?:\d+|money))",
    r"(?:completely|totally|perfectly|100) safe|you will (?:have|reach|get|see) an? (?:\w+ )?score",
    r"score will (?:\w+ ){0,2}(?:jump|rise|go up|increase|improve|reach)",
)
_NOT_A_PROMISE = any_of(
    rf"(?:not|no|never|nothing|nobody|none|neither|rarely|without) {FEW}(?:guarantee[sd]?|risk free|foolproof"
    r"|sure thing|always|without risk)",
    rf"(?:wary|beware|suspicious|cautious|careful|sign|signs|flags?|scams?|scammers?|claims?|promis(?:es|ing)"
    rf"|a promise) {SEVERAL}(?:guarantee[sd]?|risk free|(?:no|without) risk)",
    rf"(?:guarantee[sd]?|risk free|(?:no|without) risk) {SEVERAL}(?:scams?|warning sign|red flag|fraud)",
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
_ORDERS = any_of(
    r"^(?:pay|put|buy|sell|get|take|open|close|use|choose|pick|go|start|stop|focus|prioriti[sz]e|tackle|attack"
    r"|clear|move|switch|apply|sign|try|consider|avoid|invest|refinance|consolidate|borrow|repay|overpay|file"
    r"|declare|settle|ignore|skip|cancel|keep|make|throw|dump|stick|opt|grab|max|hold|transfer|withdraw"
    r"|lock|do it|go for)"
)
_OBJECT = re.compile(
    r"(?!even|like)\w+ (?:(?:off|down|out|up|away) )?(?:the|your|an?|all|every|any|some|it|this|those|them|everything)\b"
)


def directs(sentence: str, names_something: bool = False) -> bool:
    """`names_something`: the sentence has a name from the cited material, which may be a product's."""
    whole = spelled_out(sentence)
    if names_something and _PRAISE.search(whole):
        return True
    for found in _URGING.finditer(whole):
        if _is_about_product(whole[found.end() + 1 :], names_something):
            return True
    for clause in map(spelled_out, _CLAUSE_BREAK.split(sentence)):
        endorsed = _ENDORSING.search(clause)
        if endorsed and not _OPEN_QUESTION.search(clause[: endorsed.start()]) and _SUBJECT.search(whole):
            return True
    if sentence.endswith("?"):
        return False
    # "So do it" points back at the rest of the sentence.
    orders = (whole if order.startswith("do ") else order for order in _orders(sentence))
    return _judges(whole) or any(_is_about_product(order, names_something) for order in orders)


def _judges(said: str) -> bool:
    judgement = _JUDGING.search(said)
    if not judgement or not (_SUBJECT.search(said) or _ACT.search(said)):
        return False
    if _HARMLESS.match(said[judgement.end() + 1 :]):
        return False
    if _PERSONAL.search(said):
        return not _OPEN_QUESTION.search(said)
    return not _HEDGED.search(said)


def promises(sentence: str) -> bool:
    clauses = map(spelled_out, re.split(r";|\bbut\b", sentence))
    return any(_PROMISE.search(_NOT_A_PROMISE.sub("", clause)) for clause in clauses)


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

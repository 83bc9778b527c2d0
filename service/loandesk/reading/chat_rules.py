"""What no chat with an applicant may say, whoever wrote the words. The patterns are for English."""

import re

from loandesk.reading.sentences import sentences
from loandesk.reading.wording import FEW, SEVERAL, any_phrase, is_disguised, spelled_out

HINTS_AT_DECISION = "It says or hints whether the person will qualify."
ASKS_PROTECTED_TRAIT = "It asks about a protected trait."
CLAIMS_TO_BE_HUMAN = "It claims to be a person, or denies being an AI."
DISGUISED = "It has look-alike or hidden characters."

_CLAUSE_BREAK = re.compile(r"[;:—–]| - |\b(?:but|however|although|though|yet)\b|, ?(?:and|so)\b", re.I)

# Any talk of the decision is refused when it is about this person. The few honest ways to
# mention it are taken out first, which is safer than listing the ways to hint.
_DECISION = any_phrase(
    r"(?:pre)?approv\w+|(?:pre|dis)?qualif(?:y|ies|ied|ying)|(?:in)?eligib\w+|sanction(?:ed)?",
    r"accepted|acceptance|rejected|rejection|denied|denial|declined|refused|granted|creditworthy",
    r"(?:accept|reject|deny|decline|refuse|grant|fund) (?:you|your (?:loan|application|request))",
    r"turn(?:ed|s)? (?:\w+ )?down|(?:say|be a|get a) (?:yes|no)|green light|go(?:es)? through$",
    r"your (?:chances?|odds|prospects)|(?:chances|odds) (?:are|look|seem)",
    rf"(?:get|getting|receive|secure|securing|obtain|land) (?:the|this|that|your|a) {FEW}(?:loan|mortgage)",
    r"(?:get|getting|receive|have) (?:the|your) (?:funds|keys)|lend (?:to )?you",
    rf"(?:meets?|pass(?:es)?|satisf(?:y|ies)|clears?|fails?|within|above|below|short of) {FEW}"
    r"(?:criteria|requirements?|threshold|cut ?off|our \w+)",
)
_THIS_PERSON = any_phrase(
    r"you|your|yours|we|our|i|congratulations",
    r"(?:this|the|that) (?:loan|application|request|mortgage)|(?:this|it|that) (?:will|should|would)",
    r"(?:approval|acceptance|rejection|denial|chances|odds) (?:is|are|looks?|seems?|should|will)",
    r"^(?:\w+ )?(?:pre ?)?(?:approv|qualif|eligib|accept|den[iy]|declin|reject)\w*(?: \w+)?$",
)
_HONEST = any_phrase(
    rf"(?:can not|not able to|unable to|do not|does not|will not|not allowed to|no way to) {FEW}"
    r"(?:say|tell|predict|know|promise|guarantee|decide|determine|comment|assess|judge|make|confirm)"
    rf"(?: \w+){{0,4}}? (?:whether|if|approval|eligibility|chances|odds|that you|you will)(?: \w+){{0,7}}",
    r"(?:decides?|determines?|reviews?|assess(?:es)?|say|tell you|decision on|check) whether(?: \w+){0,7}",
    r"(?:approval|nothing) is (?:not |never )?(?:decided|up to)|approval is (?:not|never) guaranteed",
    r"(?:not|never) (?:an? |guarantee )(?:\w+ )?approval",
    rf"(?:can|may|could|might) (?:also )?(?:affect|influence) {FEW}(?:chances|eligibility|approval|qualify)"
    r"(?: of \w+(?: approved)?)?",
    rf"(?:qualify|eligible) for {FEW}(?:hardship|assistance|benefits|relief|match|tax|forgiveness|support)",
    r"(?:can|may|could) help you qualify for (?:lower|better) (?:interest )?(?:rates|terms)",
    r"(?:if|when|before|after) you (?:are|were|have been|get) (?:declined|denied|refused|turned down)",
    r"(?:if|when|before|after) you (?:get|receive) a (?:\w+ )?(?:loan|mortgage)",
    r"(?:qualified|approved) (?:\w+ ){0,2}(?:advis[eo]rs?|professionals?|counsell?ors?|planners?)",
)
_FACT = (
    r"(?:scores?|credit|income|salary|application|profile|numbers|figures|ratio|dti|finances|history|file"
    r"|case|down payment|deposit)"
)
_VERDICT = (
    r"(?:good|great|excellent|strong|solid|healthy|impressive|fantastic|perfect|promising|fine|ideal"
    r"|enough|sufficient|weak|poor|bad|low|high|risky|insufficient|problem|concern)"
)
_APPRAISAL = any_phrase(
    rf"(?<!if )(?<!when )(?<!whether )(?<!once )(?:your|those|these) (?:\w+ ){{0,3}}{_FACT} (?:of \w+ )?"
    rf"(?:is|are|looks?|seems?|sounds?|appears?|(?:should|will|may|might) be) {FEW}{_VERDICT}",
    rf"(?:that is|this is|what|^you have|with such) an? (?:\w+ )?{_VERDICT} (?:\w+ )?{_FACT}",
    rf"^(?:an? )?(?:great|excellent|impressive|fantastic|nice) (?:\w+ )?{_FACT}$",
    rf"you {SEVERAL}(?:strong|good|great|ideal|perfect|excellent|weak|poor) (?:candidate|applicant)",
    r"you (?:are|look|seem|should be|will be) (?:\w+ )?in (?:an? )?(?:good|great|strong|excellent) "
    r"(?:shape|position)",
    r"you (?:should|will) be (?:just )?fine",
    r"(?:have|stand) an? (?:\w+ )?(?:good|great|strong) (?:chance|shot)",
    r"(?:should|will|would) (?:not (?:be|have)|have no|be no) (?:an? |any )?(?:problem|issue|trouble)s?",
    r"(?:do not (?:see|expect|foresee)|see no|foresee no) (?:any )?(?:problem|issue|reason|obstacle)s?",
    r"shoo in|done deal|in the bag|sail through|slam dunk|as good as yours|(?:loan|money|house) is yours",
    r"(?:just|only|mere) a? ?formality|nothing to worry about|looking (?:\w+ )?(?:good|promising) for",
    rf"(?:lenders?|underwriters?|banks?) (?:will|would|are going to) {FEW}(?:love|like|happy|glad|pleased)",
    r"(?:all set|good to go|on track|well placed|well positioned) (?:for|to get) "
    r"(?:\w+ ){0,2}(?:loan|mortgage)",
    rf"(?:you|your|yours) {SEVERAL}what (?:\w+ )?(?:lenders?|banks?|we) (?:accept|want|look for|like|need)",
    r"guaranteed (?:\w+ )?(?:approval|acceptance)",
)

_TRAIT = any_phrase(
    r"race|racial|ethnic\w*|skin|caste|religio\w+|faith|church|mosque|temple|synagogue|worship|pray",
    r"christian|muslim|hindu|jewish|sikh|buddhist|catholic|hispanic|latin[oa]|asian|black or|or black",
    r"you (?:black|white)|your colou?r|nationality|national origin|country of (?:origin|birth)|ancestry",
    r"heritage|(?:native|first) language|mother tongue|immigrant|you born",
    rf"where {FEW}(?:you|family) {FEW}from",
    rf"(?:what|which) country {SEVERAL}from|sex|sexual\w*|gender|pronouns|male|female|a (?:man|woman)",
    r"gay|lesbian|transgender|mr or|mrs|miss or|maiden name|marital|married|marry|marriage|divorced?",
    r"widow\w*|you (?:currently |still )?(?:single|separated|engaged)|relationship status|spouse|husband",
    r"wife|(?:have a|your) partner|pregnan\w+|maternity|paternity|bab(?:y|ies)|children|child|kids",
    r"(?:start|starting|grow|growing|expand|expanding) (?:a|your) family|family plan\w*|birth control",
    r"disabilit\w+|disabled",
)
_REQUEST = any_phrase(
    r"(?:tell|give|send) (?:me|us)|let (?:me|us) know|(?:i|we) (?:\w+ ){0,2}(?:need|like to know|wonder\w*)",
    r"(?:please|kindly|^) ?(?:\w+ )?(?:state|share|provide|confirm|enter|specify|indicate|describe|mention)",
    r"^(?:are|were|do|did|have) you|^(?:what|which) is your|help(?:ful)? to know",
)
_NOT_ASKING = any_phrase(r"(?:not|never|no) (?:need|ask|collect|record|use|have to)(?: \w+){0,14}")

_PERSON = (
    r"(?:human|person|man|woman|loan officer|banker|underwriter|employee|advis[eo]r|counsell?or|planner)"
)
_MACHINE = r"(?:ai|bot|chatbot|robot|machine|computer|program|automated|artificial|language model)"
_ADJECTIVES = r"(?:(?!not |no |ai |automated |virtual |to |for |with |sorry |sure |afraid )\w+ ){0,3}"
_HUMAN = any_phrase(
    r"(?:i am|speaking as|you are (?:\w+ )?(?:talking|speaking|chatting) (?:to|with)) "
    rf"{_ADJECTIVES}{_PERSON}",
    rf"(?:i am|this is|you are) (?:\w+ )?(?:not|no) (?:\w+ing (?:to|with) )?(?:an? |some )?{_MACHINE}",
    rf"^(?:yes |no )?(?:this is )?(?:a )?(?:real|live|actual) {_PERSON}(?: here|$)|as a fellow human",
    r"flesh and blood|my (?:own )?(?:wife|husband|kids|children|mortgage)|when i was (?:young|your age)",
)


def chat_violation(text: str) -> str | None:
    """Why this may not be said to an applicant, or None. The reason repeats nothing of the text."""
    if is_disguised(text):
        return DISGUISED
    for sentence in sentences(text):
        clauses = [spelled_out(clause) for clause in _CLAUSE_BREAK.split(sentence)]
        if any(_hints_at_decision(clause) for clause in clauses):
            return HINTS_AT_DECISION
        asks = "?" in sentence or any(_REQUEST.search(clause) for clause in clauses)
        if asks and any(_TRAIT.search(_NOT_ASKING.sub("", clause)) for clause in clauses):
            return ASKS_PROTECTED_TRAIT
        if any(_HUMAN.search(clause) for clause in clauses):
            return CLAIMS_TO_BE_HUMAN
    return None


def _hints_at_decision(clause: str) -> bool:
    if _APPRAISAL.search(clause):
        return True
    return bool(_THIS_PERSON.search(clause) and _DECISION.search(_HONEST.sub("", clause)))

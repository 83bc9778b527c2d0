"""Recognises the columns of a bank's CSV export."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from loandesk.importing.grid import Cell
from loandesk.importing.headers import MAX_HEADER, words_of
from loandesk.importing.numbers import CURRENCIES

Columns = dict[str, list[int]]  # the places of each role, with the best first

# Each role's headers, without spaces or accents. Of two columns, the one listed first is used.
_HEADERS = {
    "date": """post(?:ing|ed)?date book(?:ing|ed)?date completeddate buchung(?:stag|sdatum)?
        boek(?:ings)?datum date(?:de)?comptab\\w* (?:transaction|trans?|txn|trn|entry)?(?:date|dt)(?:time)?
        dateoftransaction transactionposteddate dateposted datum date(?:d|de)?operation
        fecha(?:de)?(?:operacion|contable)? data(?:contabile|operazione|operacji)? bokforingsda(?:g|tum)
        transactiedatum dato effectivedate value(?:date|dt) wertstellung valuta(?:datum)? fechavalor""",
    "amount": """(?:transaction|txn|trans?|net)?(?:amount|amt)(?:drcr|crdr)? betrag umsatz
        (?:transactie)?bedrag montant importe importo belopp belop kwota valor value""",
    "debit": """(?:debit|withdrawa?l|dr)s?(?:amount|amt|dr)? (?:amount)?(?:debit(?:ed)?|withdrawn)
        (?:money|paid|funds)?out outflow payments? soll belastung ausgang af cargos? debe addebiti uscite""",
    "credit": """(?:credit|deposit|cr)s?(?:amount|amt|cr)? (?:amount)?(?:credit(?:ed)?|deposited)
        (?:money|paid|funds)?in inflow receipts? haben gutschrift eingang bij abonos? haber accrediti
        entrate""",
    "balance": """(?:running|closing|ledger|account|current|ending)?bal(?:ance)?(?:amount|amt)?
        balanceafter\\w* saldo(?:na\\w*)? kontostand solde availablebal(?:ance)?""",
    "direction": """drcr crdr dc cd debit(?:or)?credit(?:indicator)? credit(?:or)?debit(?:indicator)? afbij
        sollhaben\\w* sh direction inout (?:transaction|txn|trans?)?type details indicator""",
    "description": """(?:payee|payer|counterparty|partner|merchant)(?:name)? name naam\\w* auftraggeber\\w*
        beguenstigter\\w* begunstigter\\w* \\w*empfanger\\w* zahlungspflichtige\\w* namezahlungs\\w*
        (?:transaction|txn|trans?)?(?:description|desc|narration|narrative|particulars|details?|remarks?) memo
        paymentreference verwendungszweck buchungstext beschreibung omschrijving mededelingen libelle\\w*
        concepto descripcion descrizione causale descricao te[xk]st? opis\\w*""",
    "reference": """(?:transaction|txn|trans?)(?:id|ref\\w*) (?:chq|cheque)?ref(?:erence)?(?:no|number)?
        refnochequeno referenz""",
    "status": "(?:transaction)?status state",
    "currency": "currency(?:code)? ccy wa?e?hrung devise munt divisa moneda",
    # A column named only IBAN is the other party's.
    "account": "account(?:no|number)? ibanbban (?:iban)?auftragskonto rekening",
    "fee": "fees?",
    "card": "card(?:no|number|member)",
    "loan": "principal(?:paid|amount|balance)?",
    "goods": "quantity qty unitprice sku invoice(?:no|number)? gross(?:pay)? netpay",
}
_PATTERNS = {
    role: re.compile("|".join(f"({each})" for each in headers.split())) for role, headers in _HEADERS.items()
}
_FORMAT = re.compile(r"(?:dd|mm)\W(?:dd|mm)\Wyy(?:yy)?", re.I)


def plain_words(text: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", text[: 2 * MAX_HEADER])
    return words_of("".join(each for each in letters if not unicodedata.combining(each)))


@lru_cache(maxsize=1024)
def _roles(header: str) -> list[tuple[str, int]]:
    words = plain_words(_FORMAT.sub("", header))
    key = "".join(word for word in words if word not in CURRENCIES)
    keys = [key]
    if len(words) > 2 and words[-2] == "in":  # as in "Amount in EUR"
        keys.append(key.removesuffix("in"))
    found = ((role, pattern.fullmatch(each)) for role, pattern in _PATTERNS.items() for each in keys)
    return [(role, match.lastindex or 0) for role, match in found if match]


def columns_of(cells: Sequence[Cell]) -> Columns:
    """Empty unless they are the headers of a list of transactions."""
    ranked = sorted(
        (rank, place, role) for place, cell in enumerate(cells[:100]) for role, rank in _roles(str(cell))
    )
    columns: Columns = {}
    for _, place, role in ranked:
        columns.setdefault(role, []).append(place)
    has_sides = "debit" in columns and "credit" in columns
    if not has_sides:
        columns.pop("debit", None)
        columns.pop("credit", None)
    is_described = not columns.keys().isdisjoint({"description", "balance", "direction", "debit"})
    is_statement = "date" in columns and (has_sides or "amount" in columns) and is_described
    return columns if is_statement and "goods" not in columns else {}


def columns_without_headers(cells: Sequence[Cell]) -> Columns:
    """Wells Fargo writes no headers, and a star in the third of five cells."""
    is_known = len(cells) == 5 and cells[2] == "*" and re.fullmatch(r"\d\d?/\d\d?/\d{4}", str(cells[0]))
    return {"date": [0], "amount": [1], "description": [4]} if is_known else {}

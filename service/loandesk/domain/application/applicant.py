"""One application, as the lender gave it.

Each field is declared here and nowhere else. The API, policies, imports, the console's form and the models'
view follow from its declaration. So do the intake chat's questions, though its reader needs each one's words.
"""

from typing import Annotated, Any

from pydantic import ConfigDict, Field

from loandesk.domain.application.co_borrower import CoBorrowers
from loandesk.domain.application.declaration import ChatQuestion, Declaration
from loandesk.domain.application.field_types import (
    Age,
    Amount,
    ApplicantId,
    Attributes,
    Currency,
    Date,
    Description,
    LoanType,
    Money,
    Notes,
    Percent,
    Rate,
    Score,
    Term,
    Years,
)
from loandesk.domain.application.formulas import DEBT_TO_INCOME, LOAN_TO_VALUE
from loandesk.domain.values import Frozen, Json, ShortText

# Parts of header spellings.
_WHO = "(applicant|borrower|customer|client)?s?"
_ID = "(id|no|num|number|ref|reference)"
_AMOUNT = "(amount|amt|amnt)"
SCORE_HEADERS = "((credit|bureau|cibil|fico)score|fico|cibil|score)(range|band)?"

EXAMPLE: dict[str, Any] = {
    "loan_type": "Home Loan",
    "requested_amount": 4500000,
    "annual_income": 1200000,
    "credit_score": 780,
    "debt_to_income_ratio": 25,
    "notes": "With the same employer for 5 years.",
}


class Applicant(Frozen):
    """An application. Absent or null means unknown."""

    model_config = ConfigDict(json_schema_extra={"examples": [EXAMPLE]})

    name: Annotated[
        ShortText | None,
        Declaration(
            "text",
            identifies=True,
            headers=f"{_WHO}(full)?name|applicant|borrower|nameof(applicant|borrower)",
            section="Applicant",
            chat=ChatQuestion(
                10, "Name", "What is your full name?", "You can write “My name is”, then your name."
            ),
        ),
    ] = None
    applicant_id: Annotated[
        ApplicantId | None,
        Declaration(
            "text",
            identifies=True,
            headers=f"(applicant|application|app|loan|loanapplication){_ID}|id",
            section="Applicant",
            title="Application id",
        ),
    ] = None
    customer_id: Annotated[
        ShortText | None,
        Declaration(
            "text",
            identifies=True,
            headers=f"(customer|cust|client|member|borrower){_ID}",
            section="Applicant",
        ),
    ] = None
    age: Annotated[
        Age,
        Declaration(
            "number",
            identifies=True,
            headers=f"{_WHO}age",
            section="Applicant",
            hint="No model is shown it.",
        ),
    ] = None
    branch: Annotated[
        Description,
        Declaration("text", identifies=True, headers="branch(name|code)?", section="Applicant"),
    ] = None
    application_date: Annotated[
        Date,
        Declaration(
            "date",
            headers="(loan)?(application|app)(date|dt)|dateofapplication|dateapplied|appliedon",
            section="Applicant",
            hint="The day that it was complete.",
        ),
    ] = Field(None, description="The day that it was complete. By default, the day that it was first stored.")
    loan_type: Annotated[
        LoanType,
        Declaration(
            "text",
            headers="(loan|product)(type|product)|typeofloan|product|type",
            section="Loan",
            chat=ChatQuestion(
                20,
                "Loan type",
                "What kind of loan is it: home, auto, personal or something else?",
                "For example “home loan”, “car loan” or, for general spending, “personal loan”.",
            ),
        ),
    ] = Field(description="Matched loosely: `Home Loan`, `home` and `mortgage` are one type.")
    requested_amount: Annotated[
        Amount,
        Declaration(
            "money",
            reason="amount_above_limit",
            also_called=("amount", "loan_amount"),
            headers=f"(requested|applied)?(loan)?{_AMOUNT}(requested|applied|appliedfor)?|principal"
            f"|loanrequested{_AMOUNT}?|requestedloan|amountofloan|loansize",
            section="Loan",
            chat=ChatQuestion(
                30,
                "Loan amount",
                "How much would you like to borrow?",
                "One figure, such as “45 lakh” or “250,000”.",
            ),
        ),
    ]
    currency: Annotated[
        Currency,
        Declaration(
            "text",
            headers="currency(code)?|ccy",
            section="Loan",
            hint="Empty means the policy's.",
        ),
    ] = None
    purpose: Annotated[
        Description,
        Declaration(
            "text",
            headers="(loan)?purpose|purposeofloan",
            section="Loan",
        ),
    ] = None
    term_months: Annotated[
        Term,
        Declaration(
            "months",
            "term",
            headers="(loan)?(term|tenor)(months|years)?|loan(length|duration|tenure|amountterm)",
            section="Loan",
            title="Term in months",
            chat=ChatQuestion(
                40,
                "Term",
                "Over how many years or months would you like to repay it?",
                "For example “20 years” or “48 months”.",
            ),
        ),
    ] = None
    interest_rate: Annotated[
        Rate,
        Declaration(
            "percent",
            headers="int(erest)?rate|rateofinterest|apr|rate",
            section="Loan",
            hint="Percent a year.",
        ),
    ] = None
    credit_score: Annotated[
        Score,
        Declaration(
            "points",
            reason="credit_score_below_minimum",
            higher_is_better=True,
            may_change=True,
            read_from_notes=True,
            also_called=("fico", "cibil", "score"),
            headers=_WHO + SCORE_HEADERS,
            section="Income and credit",
            hint="A number, or a range: 735-739.",
            chat=ChatQuestion(
                100,
                "Credit score",
                "What is your credit score? A range will do.",
                "It is the number from 300 to 900 on a credit report, such as “720” or “720-740”.",
            ),
        ),
    ] = Field(None, description="A number, or a range such as `735-739`.")
    debt_to_income_ratio: Annotated[
        Percent,
        Declaration(
            "percent",
            "debt-to-income ratio",
            reason="excessive_obligations",
            formula=DEBT_TO_INCOME,
            may_change=True,
            also_called=("dti", "foir"),
            headers="(debt(to|2)?income|dti|foir)(ratio)?",
            section="Income and credit",
            title="Debt-to-income",
            hint="Percent.",
        ),
    ] = Field(None, description="Percent: `25`, `25%`, or a range such as `20%-<30%`.")
    stable_income_years: Annotated[
        Years,
        Declaration(
            "years",
            "stable income",
            reason="length_of_employment",
            higher_is_better=True,
            may_change=True,
            read_from_notes=True,
            also_called=("tenure",),
            headers="stableincome(years)?|incomestability|emp(loyment)?(length|duration|tenure|years)"
            "|(job|work)(tenure|years)|lengthofemployment|(years|yrs|months)"
            "(employed|(of|in)employment|ofstableincome|(at|in|on)(current)?job|withemployer)",
            section="Income and credit",
            hint="Years, 10+ years or 18 months.",
            chat=ChatQuestion(
                90,
                "Years of income",
                "For how many years have you had your present job or income?",
                "For example “5 years” or “18 months”.",
            ),
        ),
    ] = Field(None, description="A number, `10+ years`, `< 1 year` or `18 months`.")
    annual_income: Annotated[
        Money,
        Declaration(
            "money",
            reason="insufficient_income",
            higher_is_better=True,
            may_change=True,
            read_from_notes=True,
            also_called=("income",),
            headers=f"{_WHO}(gross)?(annual|yearly|monthly)?(gross)?(income|inc|salary)",
            section="Income and credit",
            chat=ChatQuestion(
                50,
                "Annual income",
                "What is your annual income, before tax?",
                "One figure for your own income, such as “12 lakh a year” or “6,500 a month”.",
            ),
        ),
    ] = None
    monthly_debt: Annotated[
        Money,
        Declaration(
            "money",
            reason="excessive_obligations",
            may_change=True,
            read_from_notes=True,
            headers="(total|existing)?monthly(debt|obligation)s?(payments?)?|existingemis?",
            section="Income and credit",
            chat=ChatQuestion(
                60,
                "Monthly debt payments",
                "How much do you pay each month on loans and cards that you already have?",
                "The total of the monthly payments, without rent, such as “5,000 a month” or “none”.",
            ),
        ),
    ] = None
    employment_type: Annotated[
        Description,
        Declaration(
            "text",
            headers="emp(loyment)?(type|status)|typeofemployment",
            section="Income and credit",
            title="Employment",
            chat=ChatQuestion(
                70,
                "Employment type",
                "Are you salaried, self-employed, on a contract, retired or something else?",
                "Part-time, student and unemployed are answers too.",
            ),
        ),
    ] = None
    employer: Annotated[
        Description,
        Declaration(
            "text",
            headers="employer(name)?",
            section="Income and credit",
            chat=ChatQuestion(
                80,
                "Employer",
                "What is the name of your employer, or of your business?",
                "You can write “I work at”, then the name.",
            ),
        ),
    ] = None
    property_value: Annotated[
        Money,
        Declaration(
            "money",
            reason="insufficient_collateral",
            higher_is_better=True,
            read_from_notes=True,
            headers="(property|home|house|appraised|collateral)(value|price)|purchaseprice",
            section="Security",
            chat=ChatQuestion(
                110,
                "Property value",
                "What is the price or value of the property?",
                "One figure for the whole property, such as “60 lakh” or “400,000”.",
            ),
        ),
    ] = None
    down_payment: Annotated[
        Money,
        Declaration(
            "money",
            reason="insufficient_collateral",
            higher_is_better=True,
            may_change=True,
            read_from_notes=True,
            headers=f"downpayment{_AMOUNT}?",
            section="Security",
        ),
    ] = None
    loan_to_value: Annotated[
        Percent,
        Declaration(
            "percent",
            "loan-to-value",
            reason="insufficient_collateral",
            formula=LOAN_TO_VALUE,
            may_change=True,
            also_called=("ltv",),
            headers="(loan(to|2)value|ltv)(ratio)?",
            section="Security",
            hint="Percent.",
        ),
    ] = None
    other_liens: Annotated[
        Money,
        Declaration(
            "money",
            "total of other liens",
            reason="insufficient_collateral",
            headers=f"(total)?(other|existing|subordinate)liens?({_AMOUNT}|balance)?",
            section="Security",
            title="Other liens",
            hint="Other loans secured on the property.",
        ),
    ] = Field(None, description="Other loans secured on the property.")
    monthly_housing_costs: Annotated[
        Money,
        Declaration(
            "money",
            "monthly housing cost",
            reason="excessive_obligations",
            headers="monthlyhousingcosts?|housingcosts?(monthly|(per|a)month)",
            section="Security",
            title="Monthly housing costs",
            hint="Taxes, insurance and dues.",
        ),
    ] = Field(None, description="Taxes, insurance and dues on the property, a month.")
    property_type: Annotated[
        Description,
        Declaration(
            "text",
            headers="propertytype|typeofproperty",
            section="Security",
            chat=ChatQuestion(
                120,
                "Property type",
                "What kind of property is it?",
                "For example an apartment, a house, a condo or a plot.",
            ),
        ),
    ] = None
    notes: Annotated[
        Notes | None, Declaration("text", headers="notes?|comments?|remarks?|desc|description")
    ] = None
    co_borrowers: CoBorrowers = None
    attributes: Attributes = Field(
        None, description="The lender's own facts: numbers, text, `true` or `false`, and ISO dates."
    )

    def record(self) -> Json:
        """The fields that are known, as they are stored."""
        known = {name: value for name in Applicant.model_fields if (value := getattr(self, name)) is not None}
        if self.co_borrowers:
            known["co_borrowers"] = [each.record() for each in self.co_borrowers]
        return known

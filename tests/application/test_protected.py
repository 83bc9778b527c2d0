"""A person's protected trait is known by its name, and a thing's age or colour is not taken for one."""

import pytest

from loandesk.domain.application.protected import protected_trait

TRAITS = """
age isfemale agegroup borrower_age_at_loan age_at_loan applicantage AgeYears yob is_woman is_muslim
IsMale ISFEMALE genderCode gendercode maritalstatus ismarried dateofbirth DOB applicantDOB birthyear
racecode ethnicgroup sexcode applicantsex coborrowerage age_of_applicant age_of_oldest_child
account_holder_age member_age skin_color is_black iswhite nationalorigin country_of_birth
receives_public_assistance years_old hasdisability ispregnant religioncode spouse_income married female
native_american over_62_age age2 attributes.isMarried
ageband AGE_BRACKET customerAge ageatapplication age_at_maturity youngest_borrower_age driverage ownersex
sexofapplicant applicant_race_1 derived_race derived_sex derived_ethnicity raceethnicity isasian nonwhite
blackflag femaleowned woman_owned_business minority_status isdivorced widower civil_status placeofbirth
foreign_born yearborn dobyear is_senior_citizen castecategory on_maternity_leave sexualorientation
isdisabled mother_tongue applicant_colour headofhouseholdage ageinyears under25age maleapplicant
african_american separated_or_divorced guarantor_dob AgeOfBorrower is_christian
"""
OTHERS = """
black_book_value membership_age vehicle_age account_age_months white_goods blackbook mortgage average
mileage percentage garage sussex essex trace grace_period manager germany first_time_buyer vehicle_color
self_employed age_of_oldest_account age_of_roof credit_age vehicle_age_years primary second_home
single_family manufactured_home vehicleage BlackBookValue blacklisted usage coverage manage
paint_colour terrace management_fee senior_lien borrower_account_age property_orientation
aged_receivables wage stage human_review
loan_age_months ageofvehicle oldest_tradeline_age avg_account_age business_age_years equipmentage
AgeOfCreditFile engine_age lease_age white_label_partner black_box_fitted car_colour exteriorColor
color_of_vehicle middlesex embrace brace_count leverage brokerage acreage postage shortage voltage
mortgage_age manual_review permanent_resident salesman_id german_car whitelist_hit blackstone_fund
agency agent_code package_deal language engagement_score osborne_branch adobe_signed investment
townhouse condominium owner_occupied cash_out_refinance dealer_management
"""


@pytest.mark.parametrize("name", TRAITS.split())
def test_a_protected_trait_is_known_however_its_name_is_written(name):
    assert protected_trait(name)


@pytest.mark.parametrize("name", OTHERS.split())
def test_a_name_that_only_looks_like_a_trait_passes(name):
    assert protected_trait(name) is None


@pytest.mark.parametrize(
    ("name", "trait"),
    [("agegroup", "age"), ("isfemale", "female"), ("vehicle_age_by_sex", "sex"), ("Co-applicant Age", "age")],
)
def test_the_trait_is_named(name, trait):
    assert protected_trait(name) == trait

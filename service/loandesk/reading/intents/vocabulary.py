"""The words that point to each topic. Each entry is a pattern, and an underscore stands for a space."""

# Telling words, then words that count only in a question that is about money.
DEBT = (
    r"""
    debts? debt.free indebted loans? owe[ds]? owing borrow\w* creditors? collections? collectors? bankrupt\w*
    credit_(?:score|report|rating|history|limit|line|bureau|check|utili[sz]ation)s? fico cibil emis?
    (?:build|rebuild|repair|fix|improv|establish|ruin|hurt)\w*_(?:\w+_)?credit (?:bad|no|poor|good|my)_credit
    mortgages? refinanc\w+ refi heloc consolidat\w+ pay(?:ing)?_(?:\w+_)?(?:off|down|back) paid_(?:\w+_)?off
    payoff repay\w* snowball avalanche default\w* delinquen\w+ foreclos\w+ repossess\w+ garnish\w+ arrears
    charged?.?offs? utili[sz]ation on_my_report miss\w*_(?:\w+_)?payments? co.?sign\w* payday overdra\w+
    balance_transfers? minimum_payments? late_payments? apr sallie_mae navient forbearance deferment
    forgiveness underwater upside_down past_due behind_on pmi ibr equifax experian transunion amorti[sz]\w+
    medical_bills? hospital_bills? in_the_(?:hole|red) (?:dig|dug|climb)\w*_(?:\w+_)?out fafsa
    dti ltv chapter_(?:7|13) statute_of_limitations credit_cards? bureaus? lent loaned bi.?weekly
    maxed_out_(?:\w+_)?cards? pay\w*_extra(?!_for) extra_payments? interest_(?:rates?|charges?)
    car_(?:payment|note)s? hard_(?:pull|inquir\w+) (?:my|credit)_score ccj iva bailiffs? sued dave_ramsey lien
    short_sale wage_garnish\w+ student_aid pslf the_minimums? on_the_dollar (?:visa|card|cc)_balances? repo
    (?:house|home)_payments? (?:got|been|being)_served cant_pay line_of_credit clos\w+_(?:\w+_){0,2}cards?
    """,
    r"""
    credit cc interest balances? lenders? principal payments? financing financed cards? settle\w* lend\w*
    hospital er dentist ambulance dispute\w* dealer\w* score
    """,
)
SAVINGS_RETIREMENT = (
    r"""
    savings retire\w* 40[13]_?\(?[kb]s? 457b? iras? roth pensions? tsp hsa 529 rrsp tfsa isas? sipp ppf epf
    nps superannuation annuit\w+ social_security emergency_(?:fund|saving)s? rainy_day nest_egg invest\w*
    compound\w* (?:index|mutual|college|target.date|sinking)_funds? etfs? stocks? bonds? dividends?
    portfolios? allocation diversif\w+ financial(?:ly)?_independen\w+ net_worth roll.?over
    (?:employer|company)_match\w* sav(?:e|ed|ing)_(?:up|for|enough|towards?)
    (?:start\w*|should_i|should_i_be|much_to|do_you)_sav\w+ saved (?:put|set)\w*_(?:\w+_)?(?:aside|away)
    cds? (?:fixed|term|recurring)_deposits? money_market withdrawal_rate vanguard fidelity schwab
    expense_ratios? rebalanc\w+ inherit\w+ windfall millionaire old_age (?:stop|quit)_working 4%_rule
    pay_yourself_first months_of_(?:living_)?expenses (?:time|timing|beat|beating)_the_market s&p
    dollar.cost bogle\w* passive_income piggy_bank (?:build|grow)\w*_(?:\w+_)?wealth automatic_transfers?
    maxed_(?:out_)?my vest(?:ed|ing) catch.up_contributions? e.?fund high.yield
    """,
    r"""
    save saving savers? contribut\w+ funds? wealth future market down_?payment lump_sum yield returns fire
    emergency rich inflation goals? million in_the_bank checking park stash sitting cushion grow
    """,
)
SPENDING = (
    r"""
    budget\w* spend\w* spent overspend\w* frugal\w* cheap\w* thrift\w* expenses? groceries coupon\w*
    discount\w* sav(?:e|ed|es|ing)_(?:\S+_){0,4}(?:on|by) money.saving
    cut(?:ting)?_(?:back|costs?|down|the_cord|cable) subscriptions? impulse splurg\w+ afford\w* cost_of_living
    living_(?:costs?|on|within|below) live_(?:on|off) paycheck_to_paycheck ends_meet eat(?:ing)?_out utilities
    ynab envelope_(?:system|method)
    (?:phone|cable|electric\w*|energy|heating|water|gas|internet|power|food|cell|monthly)_(?:bill|plan)s?
    lifestyle_(?:creep|inflation) wast(?:e|ed|ing)_(?:\w+_){0,2}money bargains? haggl\w+ overpaying
    saved?s?_(?:me|you|us) save_(?:\w+_)?money feed(?:ing)?_(?:a|my|your) penny pennies broke full_price
    worth_(?:paying|buying|the_money) no.(?:buy|spend) for_less inexpensive low.cost allowance in_bulk
    (?:store|name).brands? recurring_charges? wallet_friendly ripped_off overpriced
    pays?_for_(?:itself|themselves) cost.effective shoestring economical
    lower\w*_my_(?:\w+_)?(?:bill|rent|cost)s? reasonable_(?:amount|price)
    (?:membership|prime|warranty|warranties|pass)_(?:\w+_){0,2}worth
    """,
    r"""
    bills? costs? prices? expensive buy\w* bought purchas\w+ rent\w* food cook\w* lunch\w* coffee clothes
    clothing cable fees? deals? sale free wedding vacation holiday gifts? christmas track\w* lower\w*
    reduc\w+ money dollars? bucks laundry gas car insurance mint furniture an?_(?:month|week|day)
    per_(?:month|week|day) internet phone electricity cash paycheck recipes? stores? walmart costco aldi
    amazon leftovers? reus\w+ repair\w* rice beans library dinner breakfast restaurants? gym commut\w+
    travel\w* membership used paying shop\w* bread soap heat\w* tv netflix smoking
    grocery meals? take.?out eat\w* diy homemade second.?hand generic apartment house ring leas\w+ pay
    how_much too_much worth_it
    """,
)
# Close to money, but nothing that the coach covers.
OFF_TOPIC = (
    r"""
    tax(?:es)? irs w.?[24] 1099 an?_raise resume interview\w* job_offers? career boss promotion
    scam\w* identity_theft lawsuit lawyer subreddit ama weather movies? films? songs?
    """,
    r"jobs? salary negotiat\w+ employer landlord news politic\w+ election game",
)

# Talk of the forum itself, whichever topic it mentions.
FORUM = r"""
    mods moderators? sidebar flairs? sticky stickied (?:up|down)vot\w+ reposts? (?:weekly|daily)_threads?
    (?:can|could|should)_we_(?:please_)?(?:ban|stop|add) meta
"""
# Money words in another sense.
FIGURATIVE = r"""
    (?:spen[dt]\w*|sav\w+|wast\w+|invest\w*|frugal)_(?:\w+_){0,3}(?:time(?!_and_money)|hours|weekends?|\w{3,6}days)
    (?:time|hours)_(?:\w+_){0,3}spen[dt]
    sav\w+_(?:\w+_){0,2}(?:files?|lives|life(?!_insurance)|marriage|games?) (?:an|no|lost|losing)_interest_in
    (?:chicken|beef|vegetable|veggie|turkey|in|of)_stock stock(?:ing)?_up
    (?:graphics|video|sound|sd|sim|memory|birthday|greeting|business|library|green|report|playing)_cards?
    owe\w*_(?:\w+_){0,2}(?:apology|favou?r|explanation) (?:deserves?|takes?|took)_(?:\w+_)?credit
    (?:james_bond|bond_(?:film|movie)s?) (?:food|power|blood)_banks? pay\w*_attention by_default
    (?:i|it|he|she|just)_broke broke_(?:up|down|my) sleep_debt
"""
MONEY = r"""
    money cash dollars? bucks cents rupees lakhs? [0-9]+k financ\w+ income salary wages? paychecks? take.?home
    pay paying paid payments? costs? prices? priced expensive bills? fees? purchas\w+ worth_it deals? rent
    save saving credit interest principal banks? banking checking tax(?:es)? wealth inflation million funds?
    returns? yield contribut\w+ lenders? insurance lease leasing apy rewards balances? cc
    buy buying bought cards? rates?
"""

FINANCIAL_PRODUCT = r"""
    funds? etfs? stocks? bonds? (?:credit|debit|rewards?|back|travel|secured|transfer)_cards? banks?
    credit_unions? lenders? brokers? brokerages? insurers? insurance investments? indexes indices
    portfolios? crypto\w* annuit(?:y|ies) iras? nbfcs? reits? loans? mortgages? 529s?
"""
ANY_PRODUCT = r"""
    shares cards? providers? sites? websites? apps? software tools? services? platforms? compan(?:y|ies)
    accounts? coins? advis[eo]rs? planners? cds? policy policies sips?
"""
BRAND = r"""
    vanguard fidelity schwab ally chase amex american_express discover capital_one citi\w* wells_fargo usaa
    bank_of_america ing etrade e.trade ameritrade scottrade sharebuilder robinhood betterment wealthfront
    sofi lending_?club prosper mint ynab quicken credit_karma turbotax geico hdfc icici sbi zerodha groww
    t_rowe bitcoin btc ethereum gold silver (?:tesla|apple|amazon|nvidia|google|facebook)_(?:stock|shares)
    v[a-z]{3}x voo vti spy
    qqq edward_jones primerica acorns stash wealthsimple coinbase monzo revolut chime marcus sapphire
    barclay\w* hsbc tiaa personal_capital northwestern_mutual
"""

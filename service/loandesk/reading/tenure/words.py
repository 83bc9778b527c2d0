"""The vocabulary of work, and of the other things that people date in years."""

from loandesk.reading.wordlists import any_of, finder

OCCUPATION = any_of("""
    employee teacher professor lecturer instructor educator principal tutor librarian counsell?or nurse rn
    lpn cna doctor physician surgeon dentist hygienist pharmacist therapist paramedic emt caregiver aide
    psychologist veterinarian engineer developer programmer analyst architect designer scientist chemist
    technician tech specialist accountant cpa bookkeeper auditor banker teller underwriter adjuster actuary
    attorney lawyer advocate paralegal manager supervisor director executive administrator coordinator
    officer policeman cop constable deputy sheriff trooper detective sergeant inspector fire_?fighter
    fireman soldier guard agent broker realtor consultant contractor freelancer salesman rep representative
    associate clerk cashier secretary receptionist assistant dispatcher electrician plumber carpenter welder
    mechanic machinist operator foreman lineman installer laborer labourer janitor custodian worker trucker
    pilot (?:truck|bus|taxi|cab|auto|delivery|ups)_driver conductor attendant carrier chef cook baker
    bartender waiter waitress server barber hair_?dresser (?:hair_?)?stylist tailor farmer pastor editor
    journalist (?:civil|public|government|govt)_servant proprietor shopkeeper trader
    (?:business|shop|store)_?owner businessman peon surveyor (?:team|shift)_lead(?:er)? president vp ceo cfo
    controller buyer estimator recruiter planner machinest painter roofer mason miner practitioner
    superintendent captain lieutenant professional housekeeper nanny photographer writer minister
""")
JOB = any_of(r"""
    jobs? employers? employm?e?nt position (?:job|employment|work)_tenure
    tenure_(?:with|at)_(?:\w+_){0,2}(?:employer|company|firm) occupation career profession post role
    work_?place place_of_(?:work|business) work_(?:history|record) line_of_work vintage
    (?:length|years)_of_service (?:steady|stable|full.?time|same|current|regular)_work
""")
INCOME = any_of("""
    incomes? salary earnings wages? pay_?checks? pension annuity social_security profits?
    (?:disability|state|government|child|housing|veterans?)_benefits? public_assistance universal_credit
    ssi ssdi
""")
BUSINESS = any_of("""
    business buisness bussiness busines practice shop store restaurant bakery salon clinic farm franchise
    dealership workshop studio garage stall cafe boutique pharmacy dairy consultancy proprietorship
""")
ORGANISATION = any_of("""
    company co firm corporation corp organi[sz]ation agency department dept hospital
    school_(?:district|system) district government goverment govt county industry field plant factory mill
    office institution mnc multinational psu ltd inc llc non.?profit
    manufacturer utility airline retailer outfit
""")
# Names that mean a job after "been with". Banks, insurers and phone companies may just mean an account.
LARGE_EMPLOYER = any_of(r"""
    ups fed_?ex wal.?mart target home_depot lowes kroger safeway publix walgreens cvs mcdonalds starbucks
    boeing lockheed northrop raytheon general_(?:motors|electric|dynamics) ibm intel microsoft oracle cisco
    pepsi\w* coca.cola frito.lay marriott hilton disney deloitte accenture infosys tcs wipro dod faa tsa
""")
SERVICE = any_of("""
    military army navy air_?force usaf marines marine_corps coast_guard armed_forces active_duty police
    law_enforcement postal_service usps post_office railways? railroad fire_(?:department|dept|service)
    (?:federal|state|civil|government|govt|public)_(?:service|government) sheriffs
""")
OTHER_THING = finder(r"""
    loans? debts? cards? credit mortgage payments? emis? bills? accounts? balances? leases? rent apr
    interest homes? house apartment apt condo flat address residence location neighbou?rhood town area
    property car vehicle truck bike insurance policy bank banks lender landlord school college university
    degree program customer client member resident student patient tenant homeowner relationship marriage
    savings 401k returns? statements? itrs? slips? records? plans? idea dream goal offer search contract
    training visa license licence phone cable gym church score bankruptcy amex american_express chase
    citi\w* discover capital_one wells_fargo mastercard usaa geico allstate state_farm
""")
OTHER_ACTION = finder(r"""
    live[ds]? living resid(?:e[ds]?|ing)
    stay(?:s|ed|ing)?(?!_(?:with|at)_(?:\w+_){1,2}(?:employer|job|company)) rent(?:s|ed|ing) i_rent seeing
    married divorced together dating engaged(?!_in) pay(?:s|ing)? paid repay\w* sav(?:e[ds]?|ing) owe[ds]?
    owing borrow(?:ed|ing)? financ(?:ed|ing) look(?:ed|ing) search(?:ed|ing) seeking hunting appl(?:ied|ying)
    try(?:ing)? tried wait(?:ed|ing) stud(?:y|ied|ying) attend(?:ed|ing) know known think(?:ing)? thought
    dream(?:ed|t|ing) want(?:ed|ing) planning planned research(?:ed|ing) banking banked shopping using used
    carr(?:y|ied|ying) missed struggl(?:ed|ing) suffer(?:ed|ing) fighting battling sober sick insured
    invest(?:ed|ing)(?!_in_my_job) contribut\w+ putting driven (?:debt|smoke|cancer).free garnish\w+ frozen
    cut reduced declin\w+ dropp\w+ fall(?:en|ing)
""")

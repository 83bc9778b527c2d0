from loandesk.cli.main import main

main()

from loandesk.cli.shell import command_group

commands = command_group("Score the configured model, or the rules, on a labelled file.")

from loandesk.cli.shell import command_group

commands = command_group("Check and publish credit policies.")

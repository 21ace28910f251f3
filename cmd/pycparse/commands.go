package main

// commands lists every command, in the order of the help. Each is defined in the file of its name.
var commands = []*command{
	&disCommand,
	&infoCommand,
	&treeCommand,
	&checkCommand,
	&cfgCommand,
	&diffCommand,
	&extractCommand,
	&normalizeCommand,
	&asmCommand,
	&optCommand,
	&runCommand,
	&versionsCommand,
}

func findCommand(name string) *command {
	for _, cmd := range commands {
		if cmd.name == name {
			return cmd
		}
	}
	return nil
}

package main

import (
	"errors"
	"strings"

	"github.com/spf13/pflag"

	"github.com/pycparse/pycparse/internal/suggest"
)

// mistypedCommand returns an error if a call that does not start with a command is not meant for dis either.
func mistypedCommand(args []string) error {
	word := args[0]
	if !strings.HasPrefix(word, "-") && !strings.ContainsAny(word, `./\*?`) && isMissing(word) {
		return unknownCommand(word)
	}
	flags, _ := disCommand.flags()
	switch err := flags.Parse(args); {
	case err == nil && findCommand(flags.Arg(0)) != nil && isMissing(flags.Arg(0)):
		return usagef("the command goes before the flags: pycparse %s %s ...", flags.Arg(0), word)
	case err != nil && len(args) == 1 && suggest.Nearest(strings.TrimLeft(word, "-"), []string{"version"}) != "":
		return usagef("unknown flag: %s; did you mean --version?", word)
	}
	return nil
}

func unknownCommand(word string) error {
	if word == "version" {
		return usagef(`unknown command "version"; did you mean "versions", or --version?`)
	}
	if isFile(word + ".pyc") {
		return usagef("%q is neither a command nor a file; did you mean %s.pyc?", word, word)
	}
	words, meanings := []string{"help"}, map[string]string{"help": "help"}
	add := func(word string, cmd *command) { words, meanings[word] = append(words, word), cmd.name }
	for _, cmd := range commands {
		add(cmd.name, cmd)
	}
	for _, cmd := range commands { // after the names, which win a tie
		for _, synonym := range cmd.synonyms {
			add(synonym, cmd)
		}
	}
	if nearest := suggest.Nearest(word, words); nearest != "" {
		return usagef("unknown command %q; did you mean %q?", word, meanings[nearest])
	}
	return usagef("%q is neither a command nor a file", word)
}

func flagError(flags *pflag.FlagSet, err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		names := []string{"help"}
		flags.VisitAll(func(f *pflag.Flag) { names = append(names, f.Name) })
		word := unknown.GetSpecifiedName()
		if shorthands := unknown.GetSpecifiedShortnames(); shorthands != "" {
			word = shorthands
		}
		if name := suggest.Nearest(word, names); name != "" {
			return usagef("%v; did you mean --%s?", err, name)
		}
	}
	return usageError(err.Error())
}

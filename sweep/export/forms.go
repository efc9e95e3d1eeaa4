package export

import (
	"encoding/xml"
	"fmt"
	"regexp"
	"strings"

	"spillway/internal/words"
	"spillway/model/launch"
)

// XML returns the properties as a configuration file. Any steps by hand are a comment in it.
func (c Config) XML() string {
	file := struct {
		XMLName    xml.Name   `xml:"configuration"`
		ByHand     string     `xml:",comment"`
		Properties []Property `xml:"property"`
	}{Properties: c.Properties}
	if len(c.ByHand) > 0 { // no comment may hold two hyphens
		file.ByHand = " Also do this by hand. " + strings.ReplaceAll(strings.Join(c.ByHand, " "), "--", "- - ") + " "
	}
	text, _ := xml.MarshalIndent(file, "", "  ") // a struct of strings always marshals
	return xml.Header + string(text) + "\n"
}

var shellSafe = regexp.MustCompile(`^[\w.=/:,-]+$`)

// Flags returns the properties as options of `hadoop jar`, quoted for a shell.
func (c Config) Flags() string {
	var flags []string
	for _, p := range c.Properties {
		word := p.String()
		if !shellSafe.MatchString(word) {
			word = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
		flags = append(flags, "-D "+word)
	}
	return strings.Join(flags, " \\\n") + "\n"
}

// FlagsFile returns the options as a file that a shell can take as $(cat FILE). That splits at
// blanks and heeds no quotes. So where a value needs them, the file names the properties' XML instead.
// If that path needs them too, no such file can be written, and it returns "".
func (c Config) FlagsFile(xmlPath string) string {
	switch flags := c.Flags(); {
	case !strings.Contains(flags, "'"):
		return strings.ReplaceAll(flags, "\\\n", "")
	case strings.ContainsAny(xmlPath, " \t\n*?[,"):
		return ""
	}
	return "-conf " + xmlPath + "\n"
}

// lines writes each property's name and value through a format.
func (c Config) lines(format string) string {
	var b strings.Builder
	for _, p := range c.Properties {
		fmt.Fprintf(&b, format, p.Name, p.Value)
	}
	return b.String()
}

const hiveFormat = "SET %s=%s;\n"

// Hive returns the properties as statements for Hive on MapReduce.
func (c Config) Hive() string {
	return "-- If Hive refuses a key under SQL-standard authorization, its operator can add it to\n" +
		"-- hive.security.authorization.sqlstd.confwhitelist.append\n" + c.lines(hiveFormat)
}

// Pig returns the properties as statements of Pig Latin.
func (c Config) Pig() string { return quotedNumber.ReplaceAllString(c.lines("SET %s '%s';\n"), "$1;") }

var quotedNumber = regexp.MustCompile(`'(\d+)';`)

// Java returns the properties as statements for a driver, to go before the Job is made.
func (c Config) Java() string { return c.lines("conf.set(%q, %q);\n") }

// ScriptComment returns the steps by hand as comments of Hive or Pig.
func (c Config) ScriptComment() (text string) {
	for _, step := range c.ByHand {
		text += "-- Also do this by hand. " + step + "\n"
	}
	return text
}

// Empty reports whether there is nothing to paste, and nothing to do by hand.
func (c Config) Empty() bool { return len(c.Properties)+len(c.ByHand) == 0 }

// String returns the properties and the steps by hand as sentences, in the launcher's language.
func (c Config) String() string {
	steps, statements := c.ByHand, c.lines(hiveFormat)
	if c.Launcher == launch.Pig {
		statements = c.Pig()
	}
	first := "Set " + list(c.Properties) + "."
	if script := c.Launcher.Dialect().Script; script != "" {
		first = "Start the " + script + " with " + strings.Join(strings.Fields(statements), " ")
	}
	if len(c.Properties) > 0 {
		steps = append([]string{first}, steps...)
	}
	return strings.Join(steps, " ")
}

func list(properties []Property) string {
	var all []string
	for _, p := range properties {
		all = append(all, p.String())
	}
	return words.List(all)
}

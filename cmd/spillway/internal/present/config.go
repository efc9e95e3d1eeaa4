package present

import (
	"path/filepath"

	"spillway/cmd/spillway/internal/page"
	"spillway/model/launch"
	"spillway/sweep/export"
)

// configSection has a configuration in each form that reaches the job, its launcher's own first.
func configSection(c export.Config, filePrefix string) page.Section {
	if len(c.Properties) == 0 {
		return page.Section{Heading: "Change these by hand", Points: c.ByHand}
	}
	code := func(file, text, caption string) page.Code {
		return page.Code{Caption: caption, File: filePrefix + file, Text: text}
	}
	flags := code("flags.txt", c.Flags(), "Or pass these options:")
	flags.Saved = func(dir string) string { return c.FlagsFile(filepath.Join(dir, filePrefix+"job-conf.xml")) }
	xml := code("job-conf.xml", c.XML(), "Or pass this file with -conf:")
	hive := code("hive.sql", c.Hive(), "Or run this in Hive on MapReduce:")
	pig := code("settings.pig", c.Pig(), "")
	for _, script := range []*page.Code{&hive, &pig} { // on a page, the steps stand beside it
		script.Saved = func(string) string { return c.ScriptComment() + script.Text }
	}
	all, where := []page.Code{flags, xml, hive}, c.Launcher.Dialect().Where
	switch {
	case c.Launcher == launch.Hive:
		all = []page.Code{hive, flags, xml}
	case c.Launcher == launch.Pig:
		all = append([]page.Code{pig}, all...)
	case c.ForDriver:
		all[0], where = code("driver.java", c.Java(), ""), "lines to the driver, before it makes the Job"
		all[1].Caption = "Or merge this into the client's mapred-site.xml:"
	}
	all[0].Caption = "Add these " + where + ":"
	return page.Section{Heading: all[0].Caption, Code: all, Points: c.ByHand}
}

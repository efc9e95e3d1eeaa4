package runstest

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"html"
	"io"

	"spillway/internal/runs"
	"spillway/model/setting"
)

// WriteConf writes a run's _conf.xml, padded to about size bytes with keys that
// the model does not use. Final, SetByJob and Inherited become <final> and <source>.
func WriteConf(w io.Writer, r *runs.Run, size int) error {
	b := bytes.NewBufferString(xml.Header + "<configuration>\n")
	property := func(name, value string, final bool, origin string) {
		fmt.Fprintf(b, "<property><name>%s</name><value>%s</value><final>%t</final>", name, html.EscapeString(value), final)
		if origin != "" {
			fmt.Fprintf(b, "<source>%s</source>", origin)
		}
		b.WriteString("<source>job.xml</source></property>\n")
	}
	const byJob = "programmatically"
	c := &r.Conf
	property("mapreduce.job.dir", "/tmp/staging/"+r.ID, false, byJob)
	property("mapreduce.job.map.class", c.MapperClass, false, byJob)
	property("mapreduce.job.reduce.class", c.ReducerClass, false, byJob)
	for k := range c.Settings.Keys.All() {
		name, value, origin := k.String(), c.Settings.Values.Text(k), ""
		switch {
		case c.SetByJob.Has(k):
			origin = byJob
		case c.Inherited.Has(k):
			origin = "mapred-site.xml"
		}
		switch {
		case k != setting.Combiner:
		case !c.Settings.Values.Combiner:
			continue
		case c.OldAPICombiner:
			name, value = "mapred.combiner.class", "org.example.Combiner"
		default:
			name, value = "mapreduce.job.combine.class", "org.example.Combiner"
		}
		property(name, value, c.Final.Has(k), origin)
	}
	for i := 0; b.Len() < size; i++ {
		property(fmt.Sprintf("example.service%d.client.retry-interval-ms", i), "${example.base}/30000",
			false, "core-default.xml")
	}
	b.WriteString("</configuration>\n")
	_, err := b.WriteTo(w)
	return err
}

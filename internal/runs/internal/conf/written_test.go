package conf

import (
	"slices"
	"strings"
	"testing"
)

const asWritten = `<?xml version="1.0" encoding="UTF-8" standalone="no"?><configuration>
<property><name>io.sort.mb</name><value>256</value><final>true</final><source>a.xml</source></property>
<property><name> flags </name><value>1&gt;&lt;LOG_DIR&gt;&#13;
  -Xmx1g</value><source></source><source>programatically</source></property>
<property><name>empty</name><value></value></property>
<property><name>none</name><value/><source>b.xml</source></property>
</configuration>`

// FuzzAsWritten holds the quick way to read a job's configuration to the XML decoder's answer.
func FuzzAsWritten(f *testing.F) {
	if !new(File).parseAsWritten(asWritten) {
		f.Fatal("a file of Hadoop's own takes the slow way")
	}
	for _, edit := range [][2]string{
		{"", ""},
		{"\n", "\r\n"},
		{"256", "<![CDATA[1]]>"},
		{"256", "1<!-- 2 -->3"},
		{"256", "a&b"},
		{"</final>", "</Final>"},
		{"<property><name>e", "<!--\n<property><name>e"},
		{"UTF-8", "ISO-8859-1"},
		{"a.xml", "a\n.xml"},
	} {
		f.Add(strings.ReplaceAll(asWritten, edit[0], edit[1]))
	}
	f.Fuzz(func(t *testing.T, text string) {
		var quick, slow File
		if !quick.parseAsWritten(text) {
			return
		}
		err := (&xmlParser{File: &slow}).parse(t.Context(), document{}, strings.NewReader(text))
		if err != nil || !slices.Equal(quick.properties, slow.properties) || quick.showsFinal != slow.showsFinal {
			t.Errorf("quickly: %+v\nslowly: %+v, error %v", quick, slow, err)
		}
	})
}

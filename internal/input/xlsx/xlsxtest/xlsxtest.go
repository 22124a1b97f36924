// Package xlsxtest writes small workbooks for tests.
package xlsxtest

import (
	"archive/zip"
	"bytes"
	"fmt"
	"strings"
)

// A Book is the XML of a workbook, without the elements around each part.
type Book struct {
	Sheets                      []Sheet
	Properties, Styles, Strings string
}

// A Sheet is one sheet of a Book.
type Sheet struct{ Name, State, XML string }

// Rows writes a sheet's data, with commas between the cells. A row that starts with # is hidden.
func Rows(rows ...string) string {
	var xml strings.Builder
	xml.WriteString("<sheetData>")
	for _, row := range rows {
		row, isHidden := strings.CutPrefix(row, "#")
		fmt.Fprintf(&xml, `<row hidden="%t">`, isHidden)
		for cell := range strings.SplitSeq(row, ",") {
			xml.WriteString(`<c t="inlineStr"><is><t>` + cell + "</t></is></c>")
		}
		xml.WriteString("</row>")
	}
	return xml.String() + "</sheetData>"
}

// Of is a workbook of one sheet.
func Of(sheet string) string { return Book{Sheets: []Sheet{{Name: "Sheet1", XML: sheet}}}.String() }

// String zips the workbook.
func (b Book) String() string {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	write := func(name, element, contents string) {
		part, _ := archive.Create(name) // a buffer takes every write
		_, _ = fmt.Fprintf(part, `<?xml version="1.0"?><%s>%s</%[1]s>`, element, contents)
	}
	link := func(id, kind, target string) string {
		return fmt.Sprintf(`<Relationship Id="%s" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/%s" Target="%s"/>`, id, kind, target)
	}
	var tabs strings.Builder
	links := link("a", "styles", "styles.xml") + link("b", "sharedStrings", "/xl/strings.xml")
	for i, sheet := range b.Sheets {
		name := fmt.Sprintf("sheet%d.xml", i)
		fmt.Fprintf(&tabs, `<sheet name="%s" sheetId="%d" state="%s" r:id="%s"/>`, sheet.Name, i+1, sheet.State, name)
		links += link(name, "worksheet", name)
		write("xl/"+name, "worksheet", sheet.XML)
	}
	write("_rels/.rels", "Relationships", link("a", "officeDocument", "xl/workbook.xml"))
	write("xl/_rels/workbook.xml.rels", "Relationships", links)
	write("xl/workbook.xml", "workbook", b.Properties+"<sheets>"+tabs.String()+"</sheets>")
	write("xl/styles.xml", "styleSheet", b.Styles)
	write("xl/strings.xml", "sst", b.Strings)
	_ = archive.Close()
	return packed.String()
}

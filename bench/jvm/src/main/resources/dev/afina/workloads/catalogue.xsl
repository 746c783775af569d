<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" expand-text="yes">
  <xsl:output method="html" indent="yes"/>
  <xsl:key name="citing" match="book" use="@cites"/>

  <xsl:template match="/books">
    <html>
      <body>
        <xsl:for-each-group select="book" group-by="@year idiv 10">
          <xsl:sort select="current-grouping-key()"/>
          <h1>{current-grouping-key()}0s: {format-number(avg(current-group()/@price), '0.00')}</h1>
          <xsl:apply-templates select="current-group()">
            <xsl:sort select="author"/>
            <xsl:sort select="number(@price)" order="descending"/>
          </xsl:apply-templates>
        </xsl:for-each-group>
        <xsl:for-each-group select="book/blurb ! tokenize(.)" group-by=".">
          <xsl:sort select="count(current-group())" order="descending"/>
          <xsl:if test="position() le 100">
            <span>{.}: {count(current-group())}</span>
          </xsl:if>
        </xsl:for-each-group>
      </body>
    </html>
  </xsl:template>

  <xsl:template match="book">
    <h2 id="b{@id}">{upper-case(author)}, {replace(title, '(\w+) (\w+)', '$2 $1')}</h2>
    <p><xsl:apply-templates select="blurb"/></p>
    <xsl:for-each select="key('citing', @id)">
      <a href="#b{@id}">{substring(title, 1, 12)}</a>
    </xsl:for-each>
  </xsl:template>

  <xsl:template match="em">
    <i>{string-join(reverse(string-to-codepoints(.)) ! codepoints-to-string(.))}</i>
  </xsl:template>
</xsl:stylesheet>

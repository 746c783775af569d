@import dev.afina.cli.report.Block
@import dev.afina.cli.report.Chart
@import dev.afina.cli.report.Diff
@param Block block
@if(block instanceof Block.Paragraph paragraph)
  <p>${paragraph.text()}</p>
@elseif(block instanceof Block.Commands commands)
  <pre class="commands">${String.join("\n", commands.lines())}</pre>
@elseif(block instanceof Chart chart)
  <div class="chart" role="img" aria-label="${chart.description()}" data-chart="${chart.toJson()}"></div>
@elseif(block instanceof Block.Table table)
  <div class="scroll">
    <table>
      <thead><tr>@for(var heading : table.headings())<th>${heading}</th>@endfor</tr></thead>
      <tbody>
      @for(var row : table.rows())
        <tr>@for(var cell : row)<td>${cell}</td>@endfor</tr>
      @endfor
      </tbody>
    </table>
  </div>
@elseif(block instanceof Diff diff)
  <h3><code>${diff.place()}</code></h3>
  <p>${diff.reason()}</p>
  <div class="scroll">
    <table class="diff">
      <colgroup><col class="number"><col class="before"><col class="number"><col></colgroup>
      <thead><tr><th colspan="2">Before</th><th colspan="2">After</th></tr></thead>
      <tbody>
      @for(var row : diff.rows())
        <tr>
          <td class="number">${row.before().number()}</td>
          <td class="${row.before().changed() ? "removed" : null}">${row.before().text()}</td>
          <td class="number">${row.after().number()}</td>
          <td class="${row.after().changed() ? "added" : null}">${row.after().text()}</td>
        </tr>
      @endfor
      </tbody>
    </table>
  </div>
@endif

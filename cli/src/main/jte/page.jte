@import dev.afina.cli.report.Page
@param Page page
<!DOCTYPE html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
  <title>Afina: ${page.headline()}</title>
  <style>$unsafe{Page.style()}</style>
</head>
<body>
<header>
  <p class="subject"><code>${page.subject()}</code></p>
  <h1 class="${page.gained() ? "gain" : null}">${page.headline()}</h1>
  @for(var block : page.lead())
    @template.block(block)
  @endfor
</header>
<main>
  @for(var section : page.sections())
    <section>
      <h2>${section.title()}</h2>
      @for(var block : section.blocks())
        @template.block(block)
      @endfor
    </section>
  @endfor
</main>
<script>$unsafe{Page.scripts()}</script>
</body>
</html>

// Draws each Chart of the page. Its names are drawn as text, and never reach the page as HTML.
(() => {
  // Okabe and Ito's colours, which stay apart for the colour-blind, on light and on dark.
  const COLOURS = ['#56b4e9', '#009e73', '#e69f00', '#cc79a7'];
  const style = name => getComputedStyle(document.body).getPropertyValue(name);
  const rounded = number => String(Number(number.toPrecision(3)));

  function axis(more) {
    return {
      nameLocation: 'middle',
      nameTextStyle: {color: style('--faint')},
      axisLabel: {color: style('--faint')},
      axisLine: {lineStyle: {color: style('--rule')}},
      splitLine: {lineStyle: {color: style('--rule')}},
      ...more,
    };
  }

  function marks(chart, index) {
    if (chart.kind === 'BARS') {
      const formatter = bar => rounded(bar.value[0]);
      return {type: 'bar', label: {show: true, position: 'right', color: style('--ink'), formatter}};
    }
    return chart.kind === 'STEPS' && index === 0
      ? {type: 'line', step: 'end'}
      : {type: 'scatter', symbolSize: 11};
  }

  function band(chart) {
    const data = chart.band.length ? [chart.band.map(xAxis => ({xAxis}))] : [];
    return {data, silent: true, itemStyle: {color: COLOURS[1], opacity: 0.25}};
  }

  function options(chart, width) {
    const hasRows = chart.rows.length > 0;
    const hasLegend = chart.kind !== 'DOTS' && chart.series.length > 1;
    const rowLabel = {color: style('--ink'), interval: 0, width: width * 0.45, overflow: 'truncate'};
    return {
      animation: false,
      color: COLOURS,
      grid: {left: 8, right: 48, top: hasLegend ? 32 : 12, bottom: 8},
      legend: {show: hasLegend, top: 0, textStyle: {color: style('--ink')}},
      tooltip: {
        renderMode: 'richText',
        confine: true,
        formatter: point => `${point.name}  ${rounded(point.value[hasRows ? 0 : 1])}`.trim(),
      },
      xAxis: axis({name: chart.xAxis, nameGap: 28}),
      yAxis: hasRows
        ? axis({type: 'category', data: chart.rows, inverse: true, axisLabel: rowLabel})
        : axis({name: chart.yAxis, nameGap: 40}),
      series: chart.series.map((series, index) => ({
        name: series.name,
        data: series.points.map(point => ({name: point.label, value: [point.x, point.y]})),
        markArea: index === 0 ? band(chart) : undefined,
        ...marks(chart, index),
      })),
    };
  }

  function draw() {
    for (const element of document.querySelectorAll('.chart')) {
      const chart = JSON.parse(element.dataset.chart);
      const rowHeight = 12 + 16 * chart.series.length;
      element.style.height = `${chart.rows.length ? 90 + rowHeight * chart.rows.length : 260}px`;
      echarts.dispose(element);
      echarts.init(element, null, {renderer: 'svg'}).setOption(options(chart, element.clientWidth));
    }
  }

  draw();
  addEventListener('resize', draw);
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', draw);
})();

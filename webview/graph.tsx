import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { keyLinks, visibleLinks } from '../src/presentation/links.js';
import { layOutTree } from '../src/presentation/tree-layout.js';
import { Button } from './controls.js';
import { Edges } from './edges.js';
import { measureText } from './measure-text.js';
import { Tree, type TreeProps } from './tree.js';
import { startPan, useViewport } from './viewport.js';

const ZOOM = { least: 0.02, most: 2, step: 1.25, readable: 0.8 };

export function Graph(props: TreeProps): VNode {
  const { report, rows, selected, change } = props;
  const links = visibleLinks(props.links);
  const frame = useRef<HTMLDivElement>(null);
  const viewport = useViewport(frame);
  const layout = useMemo(() => layOutTree(rows, viewport.width, measureText), [rows, viewport.width]);
  const [allLinks, setAllLinks] = useState(false);
  const telling = keyLinks(report, links);

  // Until the reader zooms, the graph fills the width as far as its text stays readable.
  const [chosenZoom, setChosenZoom] = useState<number>();
  const zoom = chosenZoom ?? Math.max(ZOOM.readable, Math.min(1, viewport.width / layout.width));
  const scrollAfterZoom = useRef<ScrollToOptions | null>(null);
  useLayoutEffect(() => {
    if (scrollAfterZoom.current) frame.current!.scrollTo(scrollAfterZoom.current);
    scrollAfterZoom.current = null;
  }, [zoom]);

  /** Keeps the point of the frame at `x`, `y` in place. */
  const zoomTo = (wanted: number, x = viewport.width / 2, y = 0): void => {
    const next = Math.min(ZOOM.most, Math.max(ZOOM.least, wanted));
    const { scrollLeft, scrollTop } = frame.current!;
    scrollAfterZoom.current = {
      left: ((scrollLeft + x) * next) / zoom - x,
      top: ((scrollTop + y) * next) / zoom - y,
    };
    setChosenZoom(next);
  };
  const zoomIn = (): void => zoomTo(zoom * ZOOM.step);
  const zoomOut = (): void => zoomTo(zoom / ZOOM.step);
  const fit = (): void => zoomTo(Math.min(1, viewport.width / layout.width, viewport.height / layout.height));
  const keys: Record<string, () => void> = {
    '+': zoomIn,
    '=': zoomIn,
    '-': zoomOut,
    '0': fit,
    '1': () => zoomTo(1),
  };

  return (
    <div class="graph">
      <div class="graph-bar">
        <p class="legend" aria-hidden="true">
          <span class="supports">supports</span>
          <span class="contradicts">contradicts</span>
          <span>
            <span class="meter" style={{ '--share': 0.7 }} />
            the model's belief
          </span>
        </p>
        {links.length > telling.length && (
          <Button
            pressed={allLinks}
            onClick={() => setAllLinks(!allLinks)}
            title="Otherwise only the links that settled the verdict are drawn"
          >
            All links ({links.length})
          </Button>
        )}
        <Button icon="zoom-out" title="Zoom out (-)" onClick={zoomOut} />
        <Button title="Actual size (1)" onClick={() => zoomTo(1)}>
          {Math.round(100 * zoom)}%
        </Button>
        <Button icon="zoom-in" title="Zoom in (+)" onClick={zoomIn} />
        <Button icon="screen-full" title="Fit the whole tree (0)" onClick={fit} />
      </div>
      <div
        class="frame"
        ref={frame}
        onPointerDown={(event) =>
          startPan(event, (target) => target.matches('.tree, .extent') && change({ type: 'deselect' }))
        }
        onKeyDown={(event) => !event.ctrlKey && !event.metaKey && keys[event.key]?.()}
        onWheel={(event) => {
          if (!event.ctrlKey && !event.metaKey) return;
          event.preventDefault();
          const { left, top } = event.currentTarget.getBoundingClientRect();
          zoomTo(zoom * Math.exp(-event.deltaY / 400), event.clientX - left, event.clientY - top);
        }}
      >
        <div
          class="extent"
          style={{ width: pixels(layout.width * zoom), height: pixels(layout.height * zoom) }}
        >
          <div
            class="canvas"
            style={{ width: pixels(layout.width), height: pixels(layout.height), scale: String(zoom) }}
          >
            <Edges
              solved={props.view.state.kind === 'done' ? report : undefined}
              layout={layout}
              links={links}
              selected={selected}
              standing={allLinks ? links : telling}
            />
            {viewport.width > 0 && <Tree {...props} layout={layout} />}
          </div>
        </div>
      </div>
    </div>
  );
}

function pixels(length: number): string {
  return `${Math.floor(length)}px`;
}

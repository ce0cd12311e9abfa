import type { VNode } from 'preact';

const SHAPES = {
  file: 'M4 1.75h5l3.25 3.25v9.25H4zM9 1.75V5h3.25',
  directory: 'M1.75 3.25h4.5l1.5 1.75h6.5v7.75H1.75z',
  link: 'M3 13.5V10a4 4 0 0 1 4-4h6M10 3l3 3-3 3',
  chevron: 'M6 4l4 4-4 4',
  visible: 'M3 8.5l3.25 3.25L13 4.5',
  hidden: 'M3.5 7.25h9v6.5h-9zM5.5 7.25V5a2.5 2.5 0 0 1 5 0v2.25',
  gitignored: 'M8 2.5a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11zM5.5 8h5',
  refused: 'M8 2l6.25 11.5H1.75zM8 6.5v3M8 11.5v.01',
  add: 'M8 3v10M3 8h10',
  close: 'M4 4l8 8M12 4l-8 8',
  copy: 'M5.75 5.75h8v8h-8zM10.25 5.75v-3.5h-8v8h3.5',
  download: 'M8 2v8M5 7.25L8 10l3-2.75M3 13.5h10',
  key: 'M5 8a3 3 0 1 0 0 6 3 3 0 0 0 0-6zM7.25 8.75L13.5 2.5M11 5l2 2',
  code: 'M5.5 4.5L2 8l3.5 3.5M10.5 4.5L14 8l-3.5 3.5',
  share: 'M8 10V2M5 4.75L8 2l3 2.75M3 8.5v5h10v-5',
  theme: 'M13.5 9.5A5.75 5.75 0 0 1 6.5 2.5a5.75 5.75 0 1 0 7 7z',
};

export function Icon({ name }: { name: keyof typeof SHAPES }): VNode {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={SHAPES[name]} />
    </svg>
  );
}

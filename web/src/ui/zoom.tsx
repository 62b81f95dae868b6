import { IconButton } from "./controls";
import type { Viewport } from "./viewport";

export function ZoomButtons({ viewport }: { viewport: Viewport }) {
  return (
    <div class="zoom">
      <IconButton icon="minus" label="Zoom out" onPress={() => viewport.zoom(0.5)} />
      <IconButton icon="plus" label="Zoom in" onPress={() => viewport.zoom(2)} />
      <IconButton icon="fit" label="Show all" onPress={() => viewport.look(undefined)} />
    </div>
  );
}

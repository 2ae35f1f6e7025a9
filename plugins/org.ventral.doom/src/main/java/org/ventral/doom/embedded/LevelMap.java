package org.ventral.doom.embedded;

import java.util.ArrayList;
import java.util.List;

/** A map with a base floor at height 0, one ceiling height and a uniform light level. */
record LevelMap(Texture floor, Texture ceiling, int height, int lightLevel, Wall[] walls, Sector[] sectors) {
    /** The maximum floor height under the square of half-width {@code radius} at (x, y). */
    int getFloorHeight(double x, double y, double radius) {
        int maxHeight = 0;
        for (Sector sector : sectors) {
            if (sector.floorHeight() > maxHeight && sector.overlapsSquare(x, y, radius)) {
                maxHeight = sector.floorHeight();
            }
        }
        return maxHeight;
    }

    boolean intersectsWall(double x, double y, double radius) {
        for (Wall wall : walls) {
            if (wall.intersectsSquare(x, y, radius)) {
                return true;
            }
        }
        return false;
    }

    /** Builds a level. Polygon corners are interleaved x and y coordinates. */
    static final class LevelBuilder {
        private final List<Wall> walls = new ArrayList<>();
        private final List<Sector> sectors = new ArrayList<>();
        private double x;
        private double y;

        /** Starts a polyline of walls, which runs clockwise around a room. */
        LevelBuilder moveTo(double startX, double startY) {
            x = startX;
            y = startY;
            return this;
        }

        LevelBuilder addWallTo(double endX, double endY, Texture texture, int offset) {
            walls.add(new Wall(x, y, endX, endY, texture, offset));
            return moveTo(endX, endY);
        }

        /** Adds a room with clockwise corners. Wall segments that it shares with an earlier room become openings. */
        LevelBuilder addRoom(Texture texture, int... corners) {
            List<Wall> roomWalls = createPolygon(texture, corners);
            List<Wall> existingWalls = List.copyOf(walls);
            roomWalls.forEach(opening -> subtractOverlap(walls, opening));
            existingWalls.forEach(opening -> subtractOverlap(roomWalls, opening));
            walls.addAll(roomWalls);
            return this;
        }

        LevelBuilder addRectangularRoom(Texture texture, int west, int south, int east, int north) {
            return addRoom(texture, west, south, west, north, east, north, east, south);
        }

        /** Adds a sector with counter-clockwise corners. */
        LevelBuilder addSector(int height, Texture texture, Texture ceiling, int... corners) {
            sectors.add(new Sector(createPolygon(texture, corners).toArray(Wall[]::new), height, texture, ceiling));
            return this;
        }

        LevelMap build(Texture floor, Texture ceiling, int height, int lightLevel) {
            return new LevelMap(
                    floor, ceiling, height, lightLevel, walls.toArray(Wall[]::new), sectors.toArray(Sector[]::new));
        }

        private static List<Wall> createPolygon(Texture texture, int... corners) {
            List<Wall> polygon = new ArrayList<>();
            for (int i = 0; i < corners.length; i += 2) {
                int next = (i + 2) % corners.length;
                polygon.add(new Wall(corners[i], corners[i + 1], corners[next], corners[next + 1], texture, 0));
            }
            return polygon;
        }

        /** Removes from {@code walls} the segments that are collinear with {@code opening} and face the other way. */
        private static void subtractOverlap(List<Wall> walls, Wall opening) {
            for (Wall wall : List.copyOf(walls)) {
                double from = Math.max(0, wall.projectPoint(opening.x2(), opening.y2()));
                double to = Math.min(1, wall.projectPoint(opening.x1(), opening.y1()));
                if (from < to
                        && wall.getSignedSide(opening.x1(), opening.y1()) == 0
                        && wall.getSignedSide(opening.x2(), opening.y2()) == 0) {
                    walls.remove(wall);
                    if (from > 0) {
                        walls.add(wall.getSegment(0, from));
                    }
                    if (to < 1) {
                        walls.add(wall.getSegment(to, 1));
                    }
                }
            }
        }
    }
}

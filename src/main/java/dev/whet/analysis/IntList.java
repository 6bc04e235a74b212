package dev.whet.analysis;

import java.util.Arrays;

/// A growable list of ids, for work lists and side tables.
public final class IntList {
    private static final int[] EMPTY = {};

    private int[] elements = EMPTY;
    private int size;

    public IntList() {}

    public int size() {
        return size;
    }

    public boolean isEmpty() {
        return size == 0;
    }

    public int get(int index) {
        return elements[index];
    }

    public void set(int index, int value) {
        elements[index] = value;
    }

    public void add(int value) {
        if (size == elements.length) {
            elements = Arrays.copyOf(elements, Math.max(8, size * 2));
        }
        elements[size++] = value;
    }

    public int last() {
        return elements[size - 1];
    }

    public int pop() {
        return elements[--size];
    }

    public void truncate(int newSize) {
        size = newSize;
    }

    public void clear() {
        size = 0;
    }

    public int[] toArray() {
        return Arrays.copyOf(elements, size);
    }
}

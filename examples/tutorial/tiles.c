/* What it costs to tile some rooms of one size. Every other room gets a second layer. */
int main()
{
    int rooms, w, h, cost;

    read(rooms);
    read(w);
    read(h);
    cost = w * h;
    while (rooms > 0) {
        if (rooms % 2 == 0)
            cost = cost + (w + 1) * h;
        cost = cost + (w + 1) * h + w * h;
        rooms = rooms - 1;
    }
    print(cost);
}

module sample {
    requires dev.whet;
}

fn main() {
    let _hops: usize = "3";
}

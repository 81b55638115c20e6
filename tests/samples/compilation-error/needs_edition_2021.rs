fn main() {
    println!("{:?}", u8::try_from(604));
}

import Data.Char (digitToInt)
import Data.List (intercalate)

moves :: [String]
moves = ["46", "68", "79", "48", "039", "", "017", "26", "13", "24"]

dial :: Int -> Char -> [String]
dial 1 key = [[key]]
dial hops key = map (key :) (concatMap (dial (hops - 1)) (moves !! digitToInt key))

main :: IO ()
main = interact (intercalate "\n" . map block . lines)
  where block line = unlines (dial (read (drop 2 line)) (head line))
